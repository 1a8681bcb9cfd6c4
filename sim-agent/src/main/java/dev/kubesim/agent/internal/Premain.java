package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.load.Jacoco;
import dev.kubesim.agent.internal.rewrite.HttpRewriter;
import dev.kubesim.agent.internal.rewrite.JdkRewriter;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.logging.LogManager;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** The agent's entry point. A JVM that it cannot support still starts; only simulations then fail. */
public final class Premain {
  private static final String BOOT_PACKAGE = "dev.kubesim.agent.internal.boot.";
  /** Every class of that package, nested ones too, each after its supertypes. */
  private static final List<String> BOOT_CLASSES = List.of("Hooks", "TimeHooks", "ThreadHooks", "RandomHooks",
      "StaticHooks", "ProcessHooks", "PathHooks", "FileHooks", "DescriptorHooks",
      "SettingHooks", "LoaderHooks", "TaskHooks",
      "NetworkHooks", "CoverageHooks", "SwitchHooks", "LambdaHooks", "ReflectionHooks", "DirectCall");

  private static volatile @Nullable String whyUnavailable =
      "this JVM was started without kubesim's agent; add -javaagent: with the path of the sim-agent jar";

  private static volatile @Nullable Instrumentation installed;

  private static volatile boolean hasRun;

  private Premain() {}

  /** Called in place of {@link #premain} in a JVM that is already running. */
  public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
    install(instrumentation);
  }

  public static void premain(@Nullable String options, Instrumentation instrumentation) {
    Jacoco.install(instrumentation);
    install(instrumentation);
  }

  public static boolean hasRun() {
    return hasRun;
  }

  private static void install(Instrumentation instrumentation) {
    hasRun = true;
    try {
      Module base = Object.class.getModule();
      Set<Module> agent = Set.of(Premain.class.getModule());
      instrumentation.redefineModule(base, Set.of(),
          Map.of("jdk.internal.access", agent, "jdk.internal.misc", agent),
          Map.of("java.lang", agent, "java.util.concurrent", agent, "jdk.internal.vm", agent, "sun.nio.fs", agent),
          Set.of(), Map.of());
      instrumentation.redefineModule(ManagementFactory.class.getModule(), Set.of(), Map.of("sun.management", agent),
          Map.of(), Set.of(), Map.of());
      instrumentation.redefineModule(LogManager.class.getModule(), Set.of(), Map.of(),
          Map.of("java.util.logging", agent), Set.of(), Map.of());
      // Defined straight into the boot loader, where the JDK can call them. Appending a jar to the boot class path
      // would do too, but it turns class-data sharing off and prints a warning.
      for (String name : BOOT_CLASSES) {
        Module boot = defineInBootLoader(BOOT_PACKAGE + name).getModule();
        instrumentation.redefineModule(base, Set.of(boot), Map.of("jdk.internal.reflect", Set.of(boot)), Map.of(),
            Set.of(), Map.of());
      }
      HttpRewriter.openInternals(instrumentation);
      JdkRewriter.apply(instrumentation, Topics.install());
      installed = instrumentation;
      HttpRewriter.install(instrumentation);
      whyUnavailable = null;
    } catch (IOException | ReflectiveOperationException | UnmodifiableClassException | RuntimeException | LinkageError
        | InternalError e) {
      whyUnavailable = "kubesim's agent does not support the internals of this JVM (" + Runtime.version()
          + "); use a JDK 25. The cause: " + (e.getCause() != null ? e.getCause() : e);
    }
  }

  public static void requireInstalled() {
    String reason = whyUnavailable;
    if (reason != null) {
      throw new AgentUnavailableException(reason);
    }
  }

  static Instrumentation instrumentation() {
    return Objects.requireNonNull(installed);
  }

  /** Lets {@code to} use a package of the JDK, given as {@code module/package}. One that is not there is skipped. */
  public static void grant(String name, Module to, boolean deeply) {
    String[] parts = name.split("/", 2);
    Module from = ModuleLayer.boot().findModule(parts[0]).orElse(null);
    if (from != null && parts.length == 2 && from.getPackages().contains(parts[1])) {
      Map<String, Set<Module>> granted = Map.of(parts[1], Set.of(to));
      instrumentation().redefineModule(from, Set.of(), granted, deeply ? granted : Map.of(), Set.of(),
          Map.of());
    }
  }

  private static Class<?> defineInBootLoader(String name) throws IOException {
    try (InputStream in = Premain.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
      return SharedSecrets.getJavaLangAccess().defineClass(null, name, bytes, null, "kubesim");
    }
  }
}
