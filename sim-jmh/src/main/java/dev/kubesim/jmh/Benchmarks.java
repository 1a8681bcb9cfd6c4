package dev.kubesim.jmh;

import dev.kubesim.agent.internal.Machine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collection;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** JMH's command line, with the agent added to each JVM that it forks, and the {@link PerReconcile} figures. */
public final class Benchmarks {
  private Benchmarks() {}

  /** Runs the benchmarks that JMH's options select, or prints its help. */
  public static void main(String[] args)
      throws CommandLineOptionException, RunnerException, URISyntaxException, IOException {
    CommandLineOptions options = new CommandLineOptions(args);
    if (options.shouldHelp()) {
      options.showHelp();
    } else {
      run(options);
    }
  }

  public static Collection<RunResult> run(CommandLineOptions options) throws RunnerException, URISyntaxException {
    Path agent = Path.of(Machine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return new Runner(new OptionsBuilder().parent(options).shouldFailOnError(true).addProfiler(PerReconcile.class)
        .jvmArgsPrepend("-javaagent:" + agent, "-XX:+UseSerialGC", "--sun-misc-unsafe-memory-access=allow").build())
        .run();
  }
}
