package dev.kubesim.engine.internal.format;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what a mistyped name was meant to be. */
public final class Nearest {
  /** Longer texts are compared by their beginnings, which bounds the work. */
  private static final int LONGEST = 200;

  private Nearest() {}

  /** The first of the nearest, whatever the case. */
  public static Optional<String> to(String typed, Stream<String> known) {
    return known.distinct().min(Comparator.comparingInt(other -> distance(typed, other)));
  }

  /** As the end of a sentence; empty if nothing is known. */
  public static String named(String typed, Stream<String> known) {
    return to(typed, known.sorted()).map(nearest -> "; the nearest is " + Wording.quote(nearest)).orElse("");
  }

  /** Counts insertions and deletions only, which ranks a shortened word nearer than an unrelated short one. */
  public static int distance(String one, String other) {
    String from = comparable(one);
    String to = comparable(other);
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

  private static String comparable(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST)).toLowerCase(Locale.ROOT);
  }
}
