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
    List<Long> seeds = switch (batch) {
      case Batch.Seeds given -> given.seeds();
      case Batch.OnePlan one -> List.of(one.plan().seed());
    };
    int begun = 0;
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
        if (line.equals(Wire.BEGINS_A_RUN)) {
          begun++;
        } else {
          remember(line);
        }
      }
    } catch (IOException | URISyntaxException e) {
      remember(e.toString());
    }
    close();
    // The runs before the last that it began held, though the rest of their results went with it.
    List<RunResult> results = new ArrayList<>();
    int fatal = Math.max(0, begun - 1);
    seeds.subList(0, fatal).forEach(seed -> results.add(new RunResult(seed, new Verdict.Held(), "", Coverage.NONE)));
    results.add(new RunResult(seeds.get(fatal),
        new Verdict.Inconclusive("a worker JVM ended unexpectedly", String.join("\n", output)), "", Coverage.NONE));
    return new Reply.Results(results, true);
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
