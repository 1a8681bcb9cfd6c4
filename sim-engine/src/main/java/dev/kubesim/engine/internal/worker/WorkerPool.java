package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.CodeChange;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Hands batches to workers, and gives their results back in the order of the batches. */
public final class WorkerPool implements AutoCloseable {
  /** How soon a worker that has come to pay is set to work. */
  private static final Duration RECONSIDER_EVERY = Duration.ofMillis(500);

  private final LongAdder runs = new LongAdder();
  private final Pace pace;
  private final List<BatchHost> workers;
  private final BlockingDeque<BatchHost> idle;
  private final ThreadPoolExecutor threads;
  private volatile boolean stopped;

  /** A batch that has been handed out, and the first failure that it has confirmed. */
  private record Pending(CompletableFuture<List<WorkerReply.Ran>> runs,
      CompletableFuture<WorkerReply.Confirmed> early) {}

  private WorkerPool(int first, int most, BiFunction<Pace, Runnable, BatchHost> worker) {
    pace = new Pace(first, most, InstantSource.system());
    workers = Stream.generate(() -> worker.apply(pace, runs::increment)).limit(most).toList();
    idle = new LinkedBlockingDeque<>(workers);
    threads = new ThreadPoolExecutor(first, most, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(),
        Thread.ofPlatform().daemon().name("kubesim-job-", 1).factory());
  }

  public static WorkerPool of(int size, List<String> jvmOptions) {
    return new WorkerPool(size, size, (pace, onRun) -> new Worker(new WorkerJvm(jvmOptions), pace, onRun));
  }

  /** As many as pay. A new JVM keeps a second core busy with compiling, so half the cores get one at first. */
  public static WorkerPool forThisMachine(List<String> jvmOptions) {
    int most = WorkerJvm.mostOnThisMachine();
    return new WorkerPool(Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, most), most,
        (pace, onRun) -> new Worker(new WorkerJvm(jvmOptions), pace, onRun));
  }

  /** One worker, which is this JVM. */
  public static WorkerPool inThisJvm() {
    return new WorkerPool(1, 1, (_, _) -> new ThisJvm());
  }

  /** Says what the batches that come next add up to. None but the first is begun after {@code deadline}. */
  public void begin(long runsInAll, Instant deadline) {
    pace.begin(runsInAll, deadline);
  }

  /** After the next search, this many more like it will come. */
  public void expect(int searches) {
    pace.expect(searches);
  }

  /** Waits until every worker is idle, since one may still be ending a batch that nobody wants. */
  public void refresh(CodeChange change) {
    List<BatchHost> taken = new ArrayList<>();
    try {
      while (taken.size() < workers.size()) {
        taken.add(idle.takeFirst());
        taken.getLast().refresh(change);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      stop();
    } finally {
      idle.addAll(taken);
    }
  }

  public void prepare() {
    workers.getFirst().prepare();
  }

  public long runsMade() {
    return runs.sum();
  }

  public List<WorkerReply.Ran> run(Batch batch) {
    List<WorkerReply.Ran> made = new ArrayList<>();
    run(1, _ -> batch, (_, some) -> made.addAll(some));
    return made;
  }

  public Snapshot look(Batch.Look batch) {
    return join(CompletableFuture.supplyAsync(() -> onIdleWorker(worker -> worker.look(batch)), threads));
  }

  /** Stops once {@code goesOn} says no to a batch's runs. Later batches may have been run, and are thrown away. */
  public void run(int count, IntFunction<Batch> batches, BiPredicate<Integer, List<WorkerReply.Ran>> goesOn) {
    run(count, batches, _ -> {}, goesOn);
  }

  /** {@code early} hears of a batch's first failure before it is shrunk, once all earlier batches have gone on. */
  public void run(int count, IntFunction<Batch> batches, Consumer<WorkerReply.Confirmed> early,
      BiPredicate<Integer, List<WorkerReply.Ran>> goesOn) {
    Deque<Pending> pending = new ArrayDeque<>();
    int next = 0;
    int done = 0;
    boolean told = false;
    try {
      while (true) {
        threads.setCorePoolSize(pace.workers());
        // More than one each, so that one slow batch leaves no other worker idle.
        while (next < count && pending.size() < 2 * threads.getCorePoolSize() - 1 && !stopped
            && (next == 0 || !pace.isLate())) {
          pending.add(handOut(batches.apply(next++)));
        }
        Pending first = pending.peek();
        if (first == null) {
          return;
        }
        awaitBriefly(told ? first.runs() : CompletableFuture.anyOf(first.runs(), first.early()));
        if (!told && first.early().isDone()) {
          told = true;
          early.accept(first.early().join());
        } else if (first.runs().isDone()) {
          told = false;
          if (!goesOn.test(done++, join(pending.remove().runs())) && !stopped) {
            return;
          }
        }
      }
    } finally {
      pending.forEach(unwanted -> unwanted.runs().cancel(false));
      if (!pending.isEmpty()) {
        workers.forEach(BatchHost::abandon);
      }
    }
  }

  private Pending handOut(Batch batch) {
    CompletableFuture<WorkerReply.Confirmed> early = new CompletableFuture<>();
    return new Pending(
        CompletableFuture.supplyAsync(() -> onIdleWorker(worker -> worker.run(batch, early::complete)), threads),
        early);
  }

  private static void awaitBriefly(CompletableFuture<?> task) {
    task.handle((_, _) -> true).completeOnTimeout(false, RECONSIDER_EVERY.toMillis(), TimeUnit.MILLISECONDS).join();
  }

  private static <T> T join(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** There are no more threads than workers. The one used last is taken first, as it is the warmest. */
  private <T> T onIdleWorker(Function<BatchHost, T> task) {
    BatchHost worker = idle.removeFirst();
    try {
      return task.apply(worker);
    } finally {
      idle.addFirst(worker);
    }
  }

  /** Ends the workers for good. Any thread may call it. */
  public void stop() {
    stopped = true;
    workers.forEach(BatchHost::close);
  }

  public boolean isStopped() {
    return stopped;
  }

  @Override
  public void close() {
    stop();
    threads.shutdownNow();
  }
}
