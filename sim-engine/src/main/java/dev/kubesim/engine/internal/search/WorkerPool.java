package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Consumer;
import java.util.function.IntFunction;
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

  public List<RunResult> run(Batch batch) {
    List<RunResult> results = new ArrayList<>();
    run(1, _ -> batch, results::add);
    return results;
  }

  /** Stops after the first run that does not hold. Later batches may have been run already, and are thrown away. */
  public void run(int count, IntFunction<Batch> batches, Consumer<RunResult> results) {
    Deque<CompletableFuture<Reply>> pending = new ArrayDeque<>();
    // More than one each, so that one slow batch leaves no other worker idle.
    int ahead = 2 * workers.size() - 1;
    try {
      for (int next = 0; next < count || !pending.isEmpty();) {
        while (next < count && pending.size() < ahead) {
          Batch batch = batches.apply(next++);
          pending.add(CompletableFuture.supplyAsync(() -> onIdleWorker(batch), threads));
        }
        for (RunResult result : unwrap(pending.remove().join())) {
          results.accept(result);
          if (!(result.verdict() instanceof Verdict.Held)) {
            return;
          }
        }
      }
    } finally {
      pending.forEach(unwanted -> unwanted.cancel(false));
    }
  }

  /** There are as many workers as threads. The one used last is taken first, as it is the warmest. */
  private Reply onIdleWorker(Batch batch) {
    Worker worker = idle.removeFirst();
    try {
      return worker.run(batch);
    } finally {
      idle.addFirst(worker);
    }
  }

  private static List<RunResult> unwrap(Reply reply) {
    return switch (reply) {
      case Reply.Results results -> results.results();
      case Reply.BadScenario(String file, int line, String problem) ->
        throw new BadScenarioException(new Origin(file, line), problem);
    };
  }

  @Override
  public void close() {
    threads.shutdownNow();
    workers.forEach(Worker::close);
  }
}
