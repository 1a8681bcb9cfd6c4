package dev.kubesim.engine.internal.worker;

import com.sun.management.OperatingSystemMXBean;
import dev.kubesim.agent.internal.Machine;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How a worker's JVM is started, and how many of them a machine can take. */
public final class WorkerJvm {
  /** The quick JIT alone, and early. */
  public static final List<String> QUICK =
      List.of("-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=0.05", "-XX:ReservedCodeCacheSize=240m");

  /**
   * A run goes through much code and has no hot loop. So the optimising JIT is set to reach all of that code soon, with
   * little effort on each method.
   */
  private static final List<String> OPTIMISING = List.of("-XX:Tier3InvocationThreshold=60",
      "-XX:Tier3MinInvocationThreshold=30", "-XX:Tier3CompileThreshold=500", "-XX:Tier4InvocationThreshold=1500",
      "-XX:Tier4MinInvocationThreshold=300", "-XX:Tier4CompileThreshold=4000", "-XX:FreqInlineSize=50",
      "-XX:MaxInlineLevel=5", "-XX:InlineSmallCode=500", "-XX:LoopOptsCount=5", "-XX:LoopUnrollLimit=0",
      "-XX:-UseSuperWord", "-XX:-UseLoopPredicate", "-XX:-UseProfiledLoopPredicate", "-XX:-DoEscapeAnalysis",
      "-XX:TypeProfileLevel=0");

  private static final List<String> ALWAYS = List.of(
      // One thread makes all the garbage, and other workers want the other cores.
      "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError",
      // Loading an operator's classes would otherwise set off several full collections.
      "-XX:MetaspaceSize=256m",
      // Otherwise an exception loses its message once the JIT has seen it often, and a seed's first run and its
      // thousandth would write different things into a status.
      "-XX:-OmitStackTraceInFastThrow",
      // No finalizer of the application runs, and waiting for one would keep its dead process for a collection more.
      "--finalization=disabled",
      // The agent reads one of these counters. Without it, it would read stacks, and a run would take twice as long.
      "-XX:+UsePerfData",
      "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC");

  /** A run touches tens of megabytes of compiled code. Only a JVM for Linux knows the option. */
  private static final boolean HAS_HUGE_PAGES = System.getProperty("os.name").equals("Linux");

  /** What a worker is given of the machine's memory. As much again is left for the search and for whatever began it. */
  private static final long BYTES_EACH = 1L << 30;

  private final List<String> given;

  /** {@code given} comes last, and so wins. */
  WorkerJvm(List<String> given) {
    this.given = given;
  }

  /** The JVM counts the cores and memory of its container, if it is in one. */
  static int mostOnThisMachine() {
    return mostOn(Runtime.getRuntime().availableProcessors(),
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize());
  }

  static int mostOn(int cores, long memoryBytes) {
    return Math.clamp(memoryBytes / BYTES_EACH - 1, 1, cores);
  }

  /** Whether the options that were given settle which JIT is used. */
  boolean hasItsJit() {
    return given.stream().anyMatch(option -> option.startsWith("-XX:TieredStopAtLevel="));
  }

  List<String> command(boolean optimising, Path replies) throws URISyntaxException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ALWAYS);
    if (HAS_HUGE_PAGES) {
      command.add("-XX:+UseTransparentHugePages");
    }
    command.addAll(hasItsJit() ? List.of() : optimising ? OPTIMISING : QUICK);
    command.addAll(given);
    command.add("-javaagent:" + Path.of(Machine.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    command.addAll(List.of("-cp", ownClassPath(), WorkerMain.class.getName(), replies.toString()));
    return command;
  }

  /** kubesim is on the module path of a test whose own module requires it. */
  private static String ownClassPath() {
    String classpath = System.getProperty("java.class.path");
    return WorkerJvm.class.getModule().isNamed()
        ? System.getProperty("jdk.module.path") + File.pathSeparator + classpath
        : classpath;
  }
}
