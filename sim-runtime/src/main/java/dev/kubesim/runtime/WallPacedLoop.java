package dev.kubesim.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link EventLoop} at the speed of the wall clock, on one daemon thread. Other threads hand it work with
 * {@link #execute} or {@link #call}, so whatever lives on the loop needs no locks. A task that throws is reported to
 * the thread's uncaught-exception handler, and the loop goes on; {@link #failure} keeps the first.
 */
public final class WallPacedLoop implements Executor, AutoCloseable {
  private final EventLoop loop;
  private final long startNanos = System.nanoTime();
  private final BlockingQueue<Runnable> inbox = new LinkedBlockingQueue<>();
  private final Thread thread;
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
  private boolean accepting = true;
  private boolean running = true;

  private WallPacedLoop(String threadName, Instant epoch) {
    loop = new EventLoop(epoch);
    thread = new Thread(this::run, threadName);
    thread.setDaemon(true);
  }

  public static WallPacedLoop start(String threadName) {
    return start(threadName, Instant.now());
  }

  /** As {@link #start(String)}, with a clock that starts at {@code epoch}. */
  public static WallPacedLoop start(String threadName, Instant epoch) {
    WallPacedLoop started = new WallPacedLoop(threadName, epoch);
    started.thread.start();
    return started;
  }

  /** The loop's clock and timers. Use them, and cancel what they give, only from tasks on the loop. */
  public Scheduler scheduler() {
    return loop;
  }

  /** Runs a task on the loop, after earlier ones. Throws {@link RejectedExecutionException} once closed. */
  @Override
  public synchronized void execute(Runnable task) {
    if (!accepting) {
      throw new RejectedExecutionException(thread.getName() + " is closed");
    }
    inbox.add(task);
  }

  /** Runs a task on the loop and waits for its result, or for what it throws. On the loop itself it runs at once. */
  public <T> T call(Supplier<T> task) {
    if (Thread.currentThread().equals(thread)) {
      return task.get();
    }
    try {
      return CompletableFuture.supplyAsync(task, this).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The first that a task or a timer has thrown, apart from what {@link #call} gave to its caller. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(firstFailure.get());
  }

  /** Runs the tasks already handed over, drops the timers, and waits for the thread to end. */
  @Override
  public void close() {
    synchronized (this) {
      if (accepting) {
        execute(() -> running = false);
        accepting = false;
      }
    }
    try {
      if (!Thread.currentThread().equals(thread)) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    while (running) {
      try {
        step();
      } catch (InterruptedException | RuntimeException | Error failure) {
        firstFailure.compareAndSet(null, failure);
        thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
      }
    }
  }

  /** Takes turns between timers and handed-over tasks, so that neither can starve the other. */
  private void step() throws InterruptedException {
    loop.runNext(wallNanos());
    Runnable task =
        inbox.poll(Math.min(loop.nextDueNanos() - wallNanos(), Duration.ofDays(1).toNanos()), TimeUnit.NANOSECONDS);
    if (task != null) {
      long nowNanos = wallNanos();
      if (loop.nextDueNanos() > nowNanos) {
        // Nothing is due, so this only moves the clock.
        loop.runNext(nowNanos);
      }
      task.run();
    }
  }

  private long wallNanos() {
    return System.nanoTime() - startNanos;
  }
}
