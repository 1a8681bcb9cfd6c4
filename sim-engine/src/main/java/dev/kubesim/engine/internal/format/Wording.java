package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import java.util.List;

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
    return Nearest.to(name, valid.stream())
        .map(nearest -> problem + "; the nearest is " + quote(nearest) + " (valid: " + String.join(", ", valid) + ")")
        .orElse(problem + "; none is allowed here");
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= MAX_QUOTED
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "...";
  }
}
