package dev.kubesim.engine.internal.text;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Exceptions as reports show them. */
public final class Errors {
  private static final int MOST_CAUSES = 10;
  private static final int MOST_LINES = 40;

  /** What fabric8 puts around the server's message. */
  private static final Pattern FABRIC8_PADDING =
      Pattern.compile("^Failure executing: \\w+ at: \\S+ Message: | Received status: Status\\(.*");

  private Errors() {}

  /** The error and its causes. */
  public static List<Throwable> chain(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES).toList();
  }

  /** The innermost cause, on one line, with its first frame in a class that {@code isApplication}. */
  public static String summary(Throwable error, Predicate<String> isApplication) {
    Throwable cause = chain(error).getLast();
    List<String> lines = cause.getMessage() == null ? List.of() : cause.getMessage().lines().limit(2).toList();
    // The SDK's workflows put the real error on the line after a heading.
    if (lines.size() == 2 && lines.getFirst().endsWith(":")) {
      return cause.getClass().getSimpleName() + ": " + lines.getLast().replaceFirst("^[- ]+", "");
    }
    return cause.getClass().getSimpleName()
        + (lines.isEmpty() ? "" : ": " + FABRIC8_PADDING.matcher(lines.getFirst()).replaceAll(""))
        + Stream.of(cause.getStackTrace()).filter(frame -> isApplication.test(frame.getClassName()))
            .findFirst().map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")").orElse("");
  }

  public static String stack(Throwable error) {
    StringWriter text = new StringWriter();
    error.printStackTrace(new PrintWriter(text));
    return text.toString().lines().limit(MOST_LINES).map(line -> line.replace("\t", "    "))
        .collect(Collectors.joining("\n"));
  }
}
