package dev.kubesim.reports;

import java.util.Locale;

/** Keeps users' text as text, wherever it is written. */
public final class Text {
  private Text() {}

  /** One line for a terminal: control characters, which could move the cursor or forge a line, are spelt out. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(point -> {
      if (Character.isISOControl(point) || Character.getType(point) == Character.FORMAT) {
        safe.append(String.format(Locale.ROOT, "\\u%04x", point));
      } else {
        safe.appendCodePoint(point);
      }
    });
    return safe.toString();
  }

  /** One word for a POSIX shell. */
  static String shellWord(String text) {
    return text.matches("[A-Za-z0-9_./:=@%+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
