package dev.kubesim.engine.internal.worker;

import dev.kubesim.agent.internal.Agent;
import dev.kubesim.agent.internal.AgentUnavailableException;
import dev.kubesim.agent.internal.Machine;
import dev.kubesim.engine.internal.json.RecordJson;
import dev.kubesim.engine.internal.loader.Applications;
import dev.kubesim.engine.scenario.BadScenarioException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A worker JVM. It runs the batches that arrive on standard input, and ends when that does. */
public final class WorkerMain {
  private static final Duration SIGNAL_GRACE = Duration.ofSeconds(2);
  private static final Duration LOOK_EVERY = Duration.ofMillis(250);

  private final PrintStream out = System.out;
  private final OutputStream replies;
  private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
  private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
  private volatile @Nullable Job running;
  private volatile long seed;
  private volatile boolean wanted;
  private @Nullable Job openJob;
  private volatile @Nullable BatchRunner runner;

  private WorkerMain(OutputStream replies) {
    this.replies = replies;
  }

  /** The one argument is the file of a {@link ReplySocket}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    WorkerMain worker = new WorkerMain(ReplySocket.connect(Path.of(args[0])));
    Thread.ofPlatform().daemon().name("kubesim-input").start(worker::read);
    Thread.ofPlatform().daemon().name("kubesim-watchdog").start(worker::watch);
    // A library's own threads must not keep a worker alive that can no longer answer.
    Thread.currentThread().setUncaughtExceptionHandler((_, error) -> {
      error.printStackTrace(worker.out);
      Runtime.getRuntime().halt(1);
    });
    // Ctrl-C reaches every process of a terminal. The search must hear of it first, or it would report a lost worker.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> LockSupport.parkNanos(SIGNAL_GRACE.toNanos())));
    while (true) {
      worker.work.take().run();
    }
  }

  /** On a thread of its own, so that a worker never outlives its search, even while it is stuck. */
  private void read() {
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        switch (RecordJson.read(line, Order.class)) {
          case Order.Run(Batch batch) -> {
            wanted = true;
            work.put(() -> send(run(batch)));
          }
          case Order.SwapBodies(List<String> names) -> work.put(() -> refresh(() -> Applications.swapBodies(names)));
          case Order.Reload _ -> work.put(() -> refresh(Applications::forgetAll));
          case Order.Abandon _ -> wanted = false;
        }
      }
    } catch (IOException | InterruptedException e) {
      e.printStackTrace(out);
    }
    Runtime.getRuntime().halt(0);
  }

  /** The runner goes too, with the fault-free runs that it has kept of the old code. */
  private void refresh(Runnable code) {
    runner = null;
    code.run();
  }

  private WorkerReply run(Batch batch) {
    running = batch.job();
    try {
      if (runner == null || !batch.job().equals(openJob)) {
        runner = new BatchRunner(batch.job(), this::begin, this::send, () -> wanted);
        openJob = batch.job();
      }
      runner.run(batch);
      Agent.saveCoverage();
      Applications.listClasses();
    } catch (BadScenarioException e) {
      return new WorkerReply.BadScenario(e.origin().file(), e.origin().line(), e.problem());
    } catch (AgentUnavailableException e) {
      send(WorkerReply.Ran.inconclusive(seed, String.valueOf(e.getMessage()), ""));
    } finally {
      running = null;
    }
    return new WorkerReply.Done(false);
  }

  private void begin(long next) {
    seed = next;
    send(new WorkerReply.Began(next));
  }

  private void send(WorkerReply reply) {
    try {
      Messages.send(reply, WorkerReply.class, replies);
    } catch (IOException searchIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  /** A JVM's first run spends seconds loading classes, and on a busy machine many more. */
  private static long progress() {
    return Machine.progress() + ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
  }

  /** Counts looks and not time, so that a machine that was suspended is not taken for a stuck one. */
  private void watch() {
    long progress = progress();
    long stillFor = 0;
    while (true) {
      try {
        Thread.sleep(LOOK_EVERY);
      } catch (InterruptedException e) {
        return;
      }
      Job job = running;
      BatchRunner open = runner;
      stillFor = job == null || progress() != progress || (open != null && open.isExplaining()) ? 0 : stillFor + 1;
      progress = progress();
      if (job != null && LOOK_EVERY.multipliedBy(stillFor).compareTo(job.watchdog()) >= 0) {
        send(WorkerReply.Ran.inconclusive(seed,
            "a thread is spinning, or blocked outside the simulation: it held the run still for "
                + job.watchdog().toSeconds() + " s of real time",
            Machine.describeRunningThread().orElse("")));
        send(new WorkerReply.Done(true));
        Runtime.getRuntime().halt(1);
      }
    }
  }
}
