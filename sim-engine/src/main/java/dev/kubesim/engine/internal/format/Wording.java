package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Pieces of error messages. */
final class Wording {
  private static final int MAX_QUOTED = 200;

  private Wording() {}

  /** Escapes control characters, so that a user's text cannot break the line or steer a terminal. */
  static String quote(String text) {
    return Json.of(shorten(text)).toString();
  }

  static String unknown(String what, String name, List<String> valid) {
    String problem = "unknown " + what + " " + quote(name);
    String typed = shorten(name).toLowerCase(Locale.ROOT);
    return valid.stream().min(Comparator.comparingInt(known -> distance(typed, known.toLowerCase(Locale.ROOT))))
        .map(nearest -> problem + "; the nearest is " + quote(nearest) + " (valid: " + String.join(", ", valid) + ")")
        .orElse(problem + "; none is allowed here");
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= MAX_QUOTED
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "...";
  }

  /** Counts insertions and deletions only, which ranks a shortened word nearer than an unrelated short one. */
  private static int distance(String from, String to) {
    int[] above = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int[] row = new int[above.length];
      row[0] = i + 1;
      for (int j = 0; j < to.length(); j++) {
        row[j + 1] = from.charAt(i) == to.charAt(j) ? above[j] : 1 + Math.min(row[j], above[j + 1]);
      }
      above = row;
    }
    return above[to.length()];
  }
}
