package dev.kubesim.engine.internal.library;

import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.engine.internal.text.Errors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the engine knows of the libraries that controllers use. Any other is treated as part of the application. */
public final class KnownLibraries {
  public static final String GUEST = "dev.kubesim.engine.internal.jvm.guest.";

  private static final List<LibraryAdapter> ADAPTERS =
      List.of(new Fabric8Adapter(), new OperatorSdkAdapter(), new OfficialClientAdapter(), new CommonLibraries());
  private static final List<String> INHERITED = List.of("dev.kubesim.runtime.", "dev.kubesim.agent.",
      "dev.kubesim.apiserver.", "dev.kubesim.engine.");

  /** What builds put before the name of a library that they copy into a package of their own. */
  private static final Pattern RELOCATED = Pattern.compile("\\.(?:shaded?|repackaged|relocated)\\.(.+)");
  /** Under these, whatever has been relocated is a library, though it is not known by its own name. */
  private static final List<String> LIBRARY_HOSTS = List.of("com.google.", "org.apache.", "org.objectweb.");

  private enum Sort {
    SHARED, FRAMEWORK, APPLICATION
  }

  private record Prefix(String text, Sort sort) {}

  /** The longest first. */
  private static final List<Prefix> PREFIXES = prefixes();

  public static final Libraries ALL = new Libraries(name -> sortOf(name) == Sort.SHARED,
      name -> sortOf(name) == Sort.FRAMEWORK,
      name -> INHERITED.stream().anyMatch(name::startsWith) && !name.startsWith(GUEST),
      name -> name.startsWith(GUEST) || name.startsWith("dev.kubesim.fabric8."),
      ADAPTERS.stream().flatMap(adapter -> adapter.patches().stream()).toList());

  private KnownLibraries() {}

  private static List<Prefix> prefixes() {
    List<Prefix> all = new ArrayList<>();
    for (LibraryAdapter adapter : ADAPTERS) {
      adapter.shared().forEach(text -> all.add(new Prefix(text, Sort.SHARED)));
      adapter.frameworks().forEach(text -> all.add(new Prefix(text, Sort.FRAMEWORK)));
      adapter.applications().forEach(text -> all.add(new Prefix(text, Sort.APPLICATION)));
    }
    all.sort(Comparator.comparingInt(prefix -> -prefix.text().length()));
    return List.copyOf(all);
  }

  /** A library's own samples and tests are applications. No patch finds a relocated library, so none is shared. */
  private static Sort sortOf(String className) {
    for (Prefix prefix : PREFIXES) {
      if (className.startsWith(prefix.text())) {
        boolean isSample =
            className.contains(".sample.") || className.contains(".samples.") || className.contains(".it.");
        return isSample ? Sort.APPLICATION : prefix.sort();
      }
    }
    return isRelocated(className) ? Sort.FRAMEWORK : Sort.APPLICATION;
  }

  /** One more part may come first, as in {@code shaded.netty4.io.netty}. */
  private static boolean isRelocated(String className) {
    Matcher moved = RELOCATED.matcher(className);
    if (!moved.find()) {
      return false;
    }
    String rest = moved.group(1);
    return Stream.of(rest, rest.substring(rest.indexOf('.') + 1))
        .anyMatch(name -> LIBRARY_HOSTS.stream().anyMatch(name::startsWith) || sortOf(name) != Sort.APPLICATION);
  }

  /** Whether a stack frame is the user's own code. */
  public static boolean isApplication(String className) {
    return !className.startsWith("java.") && !className.contains("$Proxy") && !className.startsWith("jdk.")
        && !className.startsWith("sun.") && !className.startsWith("com.sun.") && !className.startsWith("javax.")
        && !ALL.keepsStatics(className) && !ALL.frameworks().test(className);
  }

  /** An error on one line, with the application's line that it came through. */
  public static String summary(Throwable error) {
    return Errors.summary(error, KnownLibraries::isApplication);
  }

  /** Whether the application itself is, and not a library that waits for one object or activates a dependent. */
  public static boolean isStartingAnInformer() {
    return StackWalker.getInstance().walk(frames -> frames.takeWhile(frame -> !isApplication(frame.getClassName()))
        .noneMatch(frame -> frame.getMethodName().equals("informOnCondition")
            || frame.getClassName().startsWith(OperatorSdkAdapter.SDK)));
  }
}
