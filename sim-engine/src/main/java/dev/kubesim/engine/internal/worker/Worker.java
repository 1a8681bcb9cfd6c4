package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.json.RecordJson;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.CodeChange;
import dev.kubesim.engine.scenario.Origin;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A search's handle on one worker JVM, which is started when needed and replaced if it ends. */
final class Worker implements BatchHost {
  private static final int MOST_REFRESHES = 25;

  private final WorkerJvm jvm;
  private final Pace pace;
  private final Runnable onRun;
  private volatile @Nullable Started started;
  private volatile boolean retired;
  private WorkerOutput output = new WorkerOutput();
  private long seed;
  private @Nullable Snapshot seen;
  private int runsOfThisJvm;
  private int refreshesOfThisJvm;
  private long warmUpNanos;
  private long lastNanos;

  private record Started(Process process, ReplySocket socket, boolean optimises) {}

  Worker(WorkerJvm jvm, Pace pace, Runnable onRun) {
    this.jvm = jvm;
    this.pace = pace;
    this.onRun = onRun;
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
    List<WorkerReply.Ran> trouble = run(batch, _ -> {});
    return Optional.ofNullable(seen).orElseThrow(() -> new IllegalStateException(trouble.stream()
        .map(ran -> ran.result().verdict() instanceof Verdict.Inconclusive(String why, String details)
            ? why + "\n" + details
            : "")
        .findFirst().orElse("it was stopped").strip()));
  }

  @Override
  public List<WorkerReply.Ran> run(Batch batch, Consumer<WorkerReply.Confirmed> early) {
    List<WorkerReply.Ran> runs = new ArrayList<>();
    String trouble = "";
    seed = 0;
    try {
      Started running = started();
      lastNanos = System.nanoTime();
      Messages.send(new Order.Run(batch), Order.class, running.process().getOutputStream());
      BufferedReader replies = running.socket().replies();
      for (String line = replies.readLine(); line != null; line = replies.readLine()) {
        if (!take(RecordJson.read(line, WorkerReply.class), runs, early)) {
          return runs;
        }
      }
    } catch (ClosedChannelException endedBeforeItConnected) {
      // Its output says why.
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
  private boolean take(WorkerReply reply, List<WorkerReply.Ran> runs, Consumer<WorkerReply.Confirmed> early) {
    return switch (reply) {
      case WorkerReply.Began began -> {
        seed = began.seed();
        yield true;
      }
      case WorkerReply.Ran ran -> {
        onRun.run();
        time(ran);
        yield runs.add(ran);
      }
      case WorkerReply.Confirmed confirmed -> {
        early.accept(new WorkerReply.Confirmed(confirmed.failure(),
            runs.stream().flatMap(ran -> ran.secrets().stream()).collect(Collectors.toSet())));
        yield true;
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

  /** A run that failed is left out, since its time went on shrinking. */
  private void time(WorkerReply.Ran ran) {
    long before = lastNanos;
    lastNanos = System.nanoTime();
    if (!ran.held()) {
      return;
    }
    if (++runsOfThisJvm > Pace.WARM_UP_RUNS) {
      pace.ran(Duration.ofNanos(lastNanos - before));
      return;
    }
    warmUpNanos += lastNanos - before;
    if (runsOfThisJvm == Pace.WARM_UP_RUNS) {
      pace.warmedUp(Duration.ofNanos(warmUpNanos));
    }
  }

  /** A JVM cannot be given the optimising JIT later, so it is replaced once that pays. */
  private synchronized Started started() throws IOException, URISyntaxException {
    if (retired) {
      throw new IOException("the search is over");
    }
    boolean optimises = pace.optimises();
    Started running = started;
    if (running != null && (running.optimises() == optimises || jvm.hasItsJit())) {
      return running;
    }
    end();
    output = new WorkerOutput();
    runsOfThisJvm = 0;
    refreshesOfThisJvm = 0;
    warmUpNanos = 0;
    ReplySocket socket = new ReplySocket();
    try {
      Process process = new ProcessBuilder(jvm.command(optimises, socket.file())).redirectErrorStream(true).start();
      var _ = process.onExit().thenRun(socket::stopListening);
      output.follow(process);
      running = new Started(process, socket, optimises);
      started = running;
      return running;
    } catch (IOException | URISyntaxException e) {
      socket.close();
      throw e;
    }
  }

  @Override
  public void abandon() {
    tell(new Order.Abandon());
  }

  /** A JVM keeps a jar open, and may not let go of every old class, so it is replaced now and then. */
  @Override
  public void refresh(CodeChange change) {
    switch (change) {
      case CodeChange.Bodies(List<String> classNames) -> tell(new Order.SwapBodies(classNames));
      case CodeChange.Folders _ -> tell(new Order.Reload());
      case CodeChange.Jars _ -> end();
    }
    if (++refreshesOfThisJvm > MOST_REFRESHES) {
      end();
    }
  }

  private void tell(Order order) {
    Started running = started;
    try {
      if (running != null) {
        Messages.send(order, Order.class, running.process().getOutputStream());
      }
    } catch (IOException ended) {
      // The batch that meets it reports that.
    }
  }

  /** Any thread may call this. A batch under way gives the runs that it has made. */
  @Override
  public void close() {
    retired = true;
    end();
  }

  private synchronized void end() {
    Started running = started;
    started = null;
    if (running != null) {
      // Process.destroyForcibly would close the streams, and lose the last of the output.
      running.process().toHandle().destroyForcibly();
      running.process().onExit().join();
      running.socket().close();
    }
  }
}
