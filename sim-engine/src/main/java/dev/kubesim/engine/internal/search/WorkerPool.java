package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.scenario.BadScenarioException;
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
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Hands batches to workers, and gives their results back in the order of the batches. */
public final class WorkerPool implements AutoCloseable {
  private final List<Worker> workers;
  private final BlockingDeque<Worker> idle;
  private final ExecutorService threads;

  public WorkerPool(int size, List<String> jvmOptions) {
    workers = Stream.generate(() -> new Worker(jvmOptions)).limit(size).toList();
    idle = new LinkedBlockingDeque<>(workers);
    threads = Executors.newFixedThreadPool(size, Thread.ofPlatform().daemon().name("kubesim-job-", 1).factory());
  }

  public List<Reply.Ran> run(Batch batch) {
    List<Reply.Ran> runs = new ArrayList<>();
    run(1, _ -> batch, runs::addAll);
    return runs;
  }

  /** Stops once {@code goesOn} says no to a batch's runs. Later batches may have been run, and are thrown away. */
  public void run(int count, IntFunction<Batch> batches, Predicate<List<Reply.Ran>> goesOn) {
    Deque<CompletableFuture<List<Reply.Ran>>> pending = new ArrayDeque<>();
    // More than one each, so that one slow batch leaves no other worker idle.
    int ahead = 2 * workers.size() - 1;
    try {
      for (int next = 0; next < count || !pending.isEmpty();) {
        while (next < count && pending.size() < ahead) {
          Batch batch = batches.apply(next++);
          pending.add(CompletableFuture.supplyAsync(() -> onIdleWorker(batch), threads));
        }
        if (!goesOn.test(pending.remove().join())) {
          return;
        }
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof BadScenarioException bad ? bad : e;
    } finally {
      pending.forEach(unwanted -> unwanted.cancel(false));
    }
  }

  /** There are as many workers as threads. The one used last is taken first, as it is the warmest. */
  private List<Reply.Ran> onIdleWorker(Batch batch) {
    Worker worker = idle.removeFirst();
    try {
      return worker.run(batch);
    } finally {
      idle.addFirst(worker);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    workers.forEach(Worker::close);
  }
}
