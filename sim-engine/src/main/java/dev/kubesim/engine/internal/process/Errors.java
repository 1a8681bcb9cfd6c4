package dev.kubesim.engine.internal.process;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/** Exceptions as reports show them. */
public final class Errors {
  private static final int MOST_CAUSES = 10;
  private static final int MOST_LINES = 40;

  private Errors() {}

  /** The innermost cause, on one line. */
  public static String summary(Throwable error) {
    Throwable cause = error;
    for (int i = 0; i < MOST_CAUSES && cause.getCause() != null; i++) {
      cause = cause.getCause();
    }
    String message = cause.getMessage() == null ? "" : ": " + cause.getMessage().lines().findFirst().orElse("");
    return cause.getClass().getSimpleName() + message;
  }

  public static String stack(Throwable error) {
    StringWriter text = new StringWriter();
    error.printStackTrace(new PrintWriter(text));
    return text.toString().lines().limit(MOST_LINES).map(line -> line.replace("\t", "    "))
        .collect(Collectors.joining("\n"));
  }
}
