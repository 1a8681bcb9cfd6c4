package dev.kubesim.engine.internal.worker;

import dev.kubesim.agent.internal.Machine;
import dev.kubesim.engine.internal.json.RecordJson;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A search's handle on one worker JVM, which is started when needed and replaced if it ends. */
final class Worker implements BatchHost {
  private static final List<String> JVM_OPTIONS = List.of(
      // One thread makes all the garbage, and other workers want the other cores.
      "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError",
      // Otherwise an exception loses its message once the JIT has seen it often, and a seed's first run and its
      // thousandth would write different things into a status.
      "-XX:-OmitStackTraceInFastThrow",
      "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC");

  private final List<String> jvmOptions;
  private final Runnable onRun;
  private volatile @Nullable Process process;
  private volatile boolean retired;
  private WorkerOutput output = new WorkerOutput();
  private long seed;
  private @Nullable Snapshot seen;

  Worker(List<String> jvmOptions, Runnable onRun) {
    this.onRun = onRun;
    this.jvmOptions = jvmOptions;
  }

  /** Starts the JVM ahead of its first batch, which is told of any failure to. */
  @Override
  public void prepare() {
    try {
      started();
    } catch (IOException | URISyntaxException e) {
      // The batch starts it again, and reports that.
    }
  }

  @Override
  public Snapshot look(Batch.Look batch) {
    seen = null;
    List<WorkerReply.Ran> trouble = run(batch);
    return Optional.ofNullable(seen).orElseThrow(() -> new IllegalStateException(trouble.stream()
        .map(ran -> ran.result().verdict() instanceof Verdict.Inconclusive(String why, String details)
            ? why + "\n" + details
            : "")
        .findFirst().orElse("it was stopped").strip()));
  }

  @Override
  public List<WorkerReply.Ran> run(Batch batch) {
    List<WorkerReply.Ran> runs = new ArrayList<>();
    String trouble = "";
    seed = 0;
    try {
      Process running = started();
      Pipe.send(batch, Batch.class, running.getOutputStream());
      BufferedReader replies = running.inputReader(StandardCharsets.UTF_8);
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (!take(RecordJson.read(line, WorkerReply.class), runs)) {
          return runs;
        }
      }
    } catch (IOException | URISyntaxException e) {
      trouble = e.toString();
    }
    end();
    if (!retired) {
      runs.add(WorkerReply.Ran.inconclusive(seed, "a worker JVM ended unexpectedly",
          (output.lastLines() + trouble).strip()));
    }
    return runs;
  }

  /** Says whether more is to come. */
  private boolean take(WorkerReply reply, List<WorkerReply.Ran> runs) {
    return switch (reply) {
      case WorkerReply.Began began -> {
        seed = began.seed();
        yield true;
      }
      case WorkerReply.Ran ran -> {
        onRun.run();
        yield runs.add(ran);
      }
      case WorkerReply.Seen(Snapshot snapshot) -> {
        seen = snapshot;
        yield true;
      }
      case WorkerReply.Done(boolean lastWords) -> {
        if (lastWords) {
          end();
        }
        yield false;
      }
      case WorkerReply.BadScenario(String file, int line, String problem) -> {
        // After a failure, the verdict is already in.
        if (runs.stream().allMatch(WorkerReply.Ran::held)) {
          throw new BadScenarioException(new Origin(file, line), problem);
        }
        yield false;
      }
    };
  }

  private synchronized Process started() throws IOException, URISyntaxException {
    if (retired) {
      throw new IOException("the search is over");
    }
    Process running = process;
    if (running == null) {
      List<String> command = new ArrayList<>(Pipe.SHELL);
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(JVM_OPTIONS);
      command.addAll(jvmOptions);
      command.add("-javaagent:" + Path.of(Machine.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
      command.addAll(List.of("-cp", ownClassPath(), WorkerMain.class.getName()));
      output = new WorkerOutput();
      running = new ProcessBuilder(command).start();
      output.follow(running);
      process = running;
    }
    return running;
  }

  /** kubesim is on the module path of a test whose own module requires it. */
  private static String ownClassPath() {
    String classpath = System.getProperty("java.class.path");
    return Worker.class.getModule().isNamed()
        ? System.getProperty("jdk.module.path") + File.pathSeparator + classpath
        : classpath;
  }

  /** Any thread may call this. A batch under way gives the runs that it has made. */
  @Override
  public void close() {
    retired = true;
    end();
  }

  private synchronized void end() {
    Process running = process;
    process = null;
    if (running != null) {
      // Process.destroyForcibly would close the streams, and lose the last of the output.
      running.toHandle().destroyForcibly();
      running.onExit().join();
    }
  }
}
