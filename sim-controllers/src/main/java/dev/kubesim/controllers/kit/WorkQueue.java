package dev.kubesim.controllers.kit;

import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Hands keys to a limited number of workers, oldest first. A key waits at most once, and is never with two workers: one
 * that is added while it is being worked on comes round again afterwards.
 */
final class WorkQueue<K> {
  private final Scheduler scheduler;
  private final int workers;
  private final Backoff backoff;
  private final BiConsumer<K, Consumer<Result>> work;
  /** client-go's limit on retries across all keys. */
  private final TokenBucket retries = new TokenBucket(100, Duration.ofMillis(100));

  private final Queue<K> ready = new ArrayDeque<>();
  private final Set<K> dirty = new HashSet<>();
  private final Set<K> active = new HashSet<>();
  private final Map<K, Cancellable> delayed = new HashMap<>();
  private final Map<K, Integer> failures = new HashMap<>();
  private boolean started;
  private boolean dispatchScheduled;

  /** {@code work} is given a key, and must report exactly one result for it, then or later. */
  WorkQueue(Scheduler scheduler, int workers, Backoff backoff, BiConsumer<K, Consumer<Result>> work) {
    this.scheduler = scheduler;
    this.workers = workers;
    this.backoff = backoff;
    this.work = work;
  }

  void start() {
    started = true;
    dispatchSoon();
  }

  /** Replaces any delayed turn that the key has: the next result says whether it still needs one. */
  void add(K key) {
    Cancellable timer = delayed.remove(key);
    if (timer != null) {
      timer.cancel();
    }
    if (dirty.add(key) && !active.contains(key)) {
      ready.add(key);
      dispatchSoon();
    }
  }

  private void dispatchSoon() {
    if (started && !dispatchScheduled && !ready.isEmpty() && active.size() < workers) {
      dispatchScheduled = true;
      scheduler.schedule(Duration.ZERO, this::dispatch);
    }
  }

  private void dispatch() {
    dispatchScheduled = false;
    // Keys that become ready meanwhile wait for the next callback, so that one that keeps coming back starves nothing.
    for (int left = ready.size(); left > 0 && active.size() < workers; left--) {
      K key = ready.remove();
      dirty.remove(key);
      active.add(key);
      work.accept(key, result -> finished(key, result));
    }
  }

  private void finished(K key, Result result) {
    active.remove(key);
    if (result instanceof Result.Retry) {
      failures.merge(key, 1, Integer::sum);
    } else {
      failures.remove(key);
    }
    if (dirty.contains(key)) {
      ready.add(key);
    } else if (result instanceof Result.RequeueAfter after) {
      addAfter(key, after.delay());
    } else if (result instanceof Result.Retry) {
      Duration own = backoff.after(failures.getOrDefault(key, 1) - 1);
      Duration shared = retries.reserve(scheduler.elapsedNanos());
      addAfter(key, own.compareTo(shared) > 0 ? own : shared);
    }
    dispatchSoon();
  }

  private void addAfter(K key, Duration delay) {
    delayed.put(key, scheduler.schedule(delay, () -> add(key)));
  }
}
