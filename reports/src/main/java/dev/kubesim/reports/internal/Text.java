package dev.kubesim.reports.internal;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps users' text as text, wherever it is written. */
public final class Text {
  /** A name that is too long to read; the groups are its first and its last characters. */
  private static final Pattern LONG_NAME = Pattern.compile("([a-z0-9][a-z0-9.-]{23})[a-z0-9.-]{64,}([a-z0-9.-]{12})");

  private Text() {}

  /** Cuts the middle out of each name of 100 characters or more. */
  public static String withShortNames(String text) {
    return LONG_NAME.matcher(text).replaceAll("$1...$2");
  }

  /** One line for a terminal: control characters, which could move the cursor or forge a line, are spelt out. */
  public static String printable(String text) {
    if (text.chars().allMatch(unit -> unit >= ' ' && unit <= '~')) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    text.codePoints().forEach(point -> {
      switch (Character.getType(point)) {
        case Character.CONTROL, Character.FORMAT, Character.SURROGATE, Character.UNASSIGNED, Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
          safe.append(String.format(Locale.ROOT, "\\u%04x", point));
        default -> safe.appendCodePoint(point);
      }
    });
    return safe.toString();
  }

  /** As {@link #printable}, for text that may rightly have line feeds and tabs. */
  public static String printableLines(String text) {
    return text.indexOf('\n') < 0
        ? printable(text.replace("\t", "    "))
        : Stream.of(text.split("\n", -1)).map(Text::printableLines).collect(Collectors.joining("\n"));
  }

  /** One word for a POSIX shell. */
  public static String shellWord(String text) {
    return text.matches("[A-Za-z0-9_./:=@%+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /**
   * A command to paste. {@code program} is how the reader starts kubesim: one word, or the Maven plugin's command line,
   * which has {@code {goal}} where the verb goes and ends where the file does.
   */
  public static String command(String program, String verb, Path file) {
    return (program.contains("{goal}") ? program.replace("{goal}", verb) : shellWord(program) + " " + verb + " ")
        + shellWord(file.toString());
  }

  static String seed(long seed) {
    return HexFormat.of().toHexDigits((int) seed);
  }
}
