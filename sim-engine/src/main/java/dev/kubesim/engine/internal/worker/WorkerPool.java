package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.Snapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Hands batches to workers, and gives their results back in the order of the batches. */
public final class WorkerPool implements AutoCloseable {
  private final LongAdder runs = new LongAdder();
  private final List<BatchHost> workers;
  private final BlockingDeque<BatchHost> idle;
  private final ExecutorService threads;
  private volatile boolean stopped;

  public WorkerPool(int size, List<String> jvmOptions) {
    this(size, onRun -> new Worker(jvmOptions, onRun));
  }

  /** One worker, which is this JVM. */
  public static WorkerPool inThisJvm() {
    return new WorkerPool(1, _ -> new ThisJvm());
  }

  private WorkerPool(int size, Function<Runnable, BatchHost> worker) {
    workers = Stream.generate(() -> worker.apply(runs::increment)).limit(size).toList();
    idle = new LinkedBlockingDeque<>(workers);
    threads = Executors.newFixedThreadPool(size, Thread.ofPlatform().daemon().name("kubesim-job-", 1).factory());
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
    Deque<CompletableFuture<List<WorkerReply.Ran>>> pending = new ArrayDeque<>();
    // More than one each, so that one slow batch leaves no other worker idle.
    int ahead = 2 * workers.size() - 1;
    try {
      for (int next = 0, done = 0; (next < count && !stopped) || !pending.isEmpty(); done++) {
        while (next < count && pending.size() < ahead && !stopped) {
          Batch batch = batches.apply(next++);
          pending.add(CompletableFuture.supplyAsync(() -> onIdleWorker(worker -> worker.run(batch)), threads));
        }
        if (!pending.isEmpty() && !goesOn.test(done, join(pending.remove())) && !stopped) {
          return;
        }
      }
    } finally {
      pending.forEach(unwanted -> unwanted.cancel(false));
    }
  }

  private static <T> T join(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** There are as many workers as threads. The one used last is taken first, as it is the warmest. */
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
