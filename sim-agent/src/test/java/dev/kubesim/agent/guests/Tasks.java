package dev.kubesim.agent.guests;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Fails in many kinds of task. Each exception says whether the program ever hears of it. */
public final class Tasks {
  private Tasks() {}

  public static void main(String[] args) throws Exception {
    ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
    pool.scheduleAtFixedRate(failing("unseen periodic"), 1, 1, TimeUnit.SECONDS);
    pool.submit(failing("unseen submitted"));
    ForkJoinPool.commonPool().submit(failing("unseen fork-join"));
    CompletableFuture<Void> polled = CompletableFuture.runAsync(failing("unseen async"));
    CompletableFuture.runAsync(() -> {}).thenRunAsync(failing("unseen last stage"));

    CompletableFuture.runAsync(failing("handled")).exceptionally(_ -> null);
    CompletableFuture<Void> late = CompletableFuture.runAsync(failing("handled late"));
    List<Future<?>> read = List.of(pool.submit(failing("read")), ForkJoinPool.commonPool().submit(failing("joined")),
        CompletableFuture.allOf(CompletableFuture.runAsync(failing("one")), CompletableFuture.runAsync(failing("two"))),
        pool.submit(() -> IntStream.range(0, 99).parallel().forEach(_ -> failing("in a stream").run())));
    Future<?> cancelled = pool.submit(() -> {
      Thread.sleep(9000);
      return null;
    });
    Thread.sleep(5000);
    cancelled.cancel(true);
    late.whenComplete((_, _) -> {});
    for (Future<?> future : read) {
      try {
        future.get();
      } catch (ExecutionException e) {
        System.out.println(polled.isDone());
      }
    }
  }

  private static Runnable failing(String message) {
    return () -> {
      throw new IllegalStateException(message);
    };
  }
}
