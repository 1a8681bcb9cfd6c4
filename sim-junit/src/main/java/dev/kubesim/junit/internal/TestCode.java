package dev.kubesim.junit.internal;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Where the calling test is, and the files that it names. */
public final class TestCode {
  private static final Pattern FRAMEWORKS =
      Pattern.compile("(java|jdk|org\\.junit|org\\.assertj|net\\.jqwik|org\\.apache\\.maven)\\..*");

  private TestCode() {}

  /** The nearest caller outside this library. */
  public static Origin origin() {
    return callers().stream().findFirst()
        .map(frame -> new Origin(String.valueOf(frame.getFileName()), Math.max(0, frame.getLineNumber())))
        .orElse(new Origin("the test", 0));
  }

  /** The callers outside this library and the test frameworks, the nearest first. */
  static List<StackWalker.StackFrame> callers() {
    Object own = TestCode.class.getProtectionDomain();
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.filter(frame -> !own.equals(frame.getDeclaringClass().getProtectionDomain())
            && !FRAMEWORKS.matcher(frame.getClassName()).matches()).toList());
  }

  /** Looks in the working folder, and then on the class path. */
  public static Path path(String name) {
    URL resource = Thread.currentThread().getContextClassLoader().getResource(name);
    if (Files.exists(Path.of(name))) {
      return Path.of(name);
    }
    if (resource == null || !resource.getProtocol().equals("file")) {
      throw new BadScenarioException(origin(),
          "there is no \"" + name + "\" in " + Path.of("").toAbsolutePath() + ", or in a folder on the class path");
    }
    return Path.of(URI.create(resource.toString()));
  }
}
