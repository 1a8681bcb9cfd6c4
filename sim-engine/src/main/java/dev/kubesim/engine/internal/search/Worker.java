package dev.kubesim.engine.internal.search;

import dev.kubesim.agent.Machine;
import dev.kubesim.engine.result.Coverage;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A search's handle on one worker JVM, which is started when needed and replaced if it ends. */
final class Worker implements AutoCloseable {
  private static final int OUTPUT_LINES_KEPT = 40;
  private static final List<String> JVM_OPTIONS = List.of(
      // One thread makes all the garbage, and other workers want the other cores.
      "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError",
      // Otherwise an exception loses its message once the JIT has seen it often, and a seed's first run and its
      // thousandth would write different things into a status.
      "-XX:-OmitStackTraceInFastThrow",
      "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC");

  private final List<String> jvmOptions;
  private final Deque<String> output = new ArrayDeque<>();
  private volatile @Nullable Process process;

  Worker(List<String> jvmOptions) {
    this.jvmOptions = jvmOptions;
  }

  Reply run(Batch batch) {
    try {
      Process running = started();
      Writer requests = running.outputWriter(StandardCharsets.US_ASCII);
      requests.write(Wire.encode(batch));
      requests.flush();
      BufferedReader replies = running.inputReader(StandardCharsets.UTF_8);
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (Wire.isMessage(line)) {
          Reply reply = Wire.decode(line, Reply.class);
          if (reply instanceof Reply.Results results && results.lastWords()) {
            close();
          }
          return reply;
        }
        remember(line);
      }
    } catch (IOException | URISyntaxException e) {
      remember(e.toString());
    }
    close();
    long seed = switch (batch) {
      case Batch.Seeds seeds -> seeds.seeds().getFirst();
      case Batch.OnePlan one -> one.plan().seed();
    };
    return new Reply.Results(List.of(new RunResult(seed,
        new Verdict.Inconclusive("a worker JVM ended unexpectedly", String.join("\n", output)), "", Coverage.NONE)),
        true);
  }

  private void remember(String line) {
    if (output.size() == OUTPUT_LINES_KEPT) {
      output.remove();
    }
    if (!line.isEmpty()) {
      output.add(line);
    }
  }

  private Process started() throws IOException, URISyntaxException {
    Process running = process;
    if (running == null) {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(JVM_OPTIONS);
      command.addAll(jvmOptions);
      command.add("-javaagent:" + Path.of(Machine.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
      command.addAll(List.of("-cp", System.getProperty("java.class.path"), WorkerMain.class.getName()));
      output.clear();
      running = new ProcessBuilder(command).redirectErrorStream(true).start();
      process = running;
    }
    return running;
  }

  @Override
  public void close() {
    Process running = process;
    process = null;
    if (running != null) {
      running.destroyForcibly().onExit().join();
    }
  }
}
