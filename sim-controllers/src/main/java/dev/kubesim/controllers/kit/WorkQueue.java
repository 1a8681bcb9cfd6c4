package dev.kubesim.controllers.kit;

import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Hands keys to a limited number of workers: urgent ones first, and then oldest first. A key waits at most once, and is
 * never with two workers: one that is added while it is being worked on comes round again afterwards.
 */
final class WorkQueue<K> {
  /** Keeps any delay that an object asks for within a long's nanoseconds. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private final Scheduler scheduler;
  private final ControllerObserver observer;
  private final int workers;
  private final Backoff backoff;
  private final BiConsumer<K, Consumer<Result>> work;
  /** client-go's limit on retries across all keys. */
  private final TokenBucket retries = new TokenBucket(100, Duration.ofMillis(100));

  private final Set<K> urgent = new LinkedHashSet<>();
  private final Set<K> routine = new LinkedHashSet<>();
  private final Map<K, Long> addedNanos = new HashMap<>();
  private final Set<K> active = new HashSet<>();
  /** The active keys that have been added again, and whether urgently. */
  private final Map<K, Boolean> again = new HashMap<>();
  private final Map<K, Turn> delayed = new HashMap<>();
  private final Map<K, Integer> failures = new HashMap<>();
  private boolean started;
  private boolean dispatchScheduled;

  private record Turn(long dueNanos, boolean isUrgent, Cancellable timer) {}

  /** {@code work} is given a key, and must report exactly one result for it, then or later. */
  WorkQueue(Scheduler scheduler, ControllerObserver observer, int workers, Backoff backoff,
      BiConsumer<K, Consumer<Result>> work) {
    this.scheduler = scheduler;
    this.observer = observer;
    this.workers = workers;
    this.backoff = backoff;
    this.work = work;
  }

  void start() {
    started = true;
    Stream.concat(urgent.stream(), routine.stream())
        .forEach(key -> addedNanos.putIfAbsent(key, scheduler.elapsedNanos()));
    dispatchSoon();
  }

  void add(K key) {
    add(key, true);
  }

  void add(K key, boolean isUrgent) {
    if (started) {
      addedNanos.putIfAbsent(key, scheduler.elapsedNanos());
    }
    if (active.contains(key)) {
      again.merge(key, isUrgent, Boolean::logicalOr);
    } else if (isUrgent) {
      routine.remove(key);
      urgent.add(key);
    } else if (!urgent.contains(key)) {
      routine.add(key);
    }
    dispatchSoon();
  }

  /** A key has one delayed turn at most, at the earliest time that was asked for. */
  void addWithin(K key, Duration delay, boolean isUrgent) {
    long nanos = delay.isNegative() ? 0 : (delay.compareTo(LONGEST) > 0 ? LONGEST : delay).toNanos();
    long now = scheduler.elapsedNanos();
    Turn old = delayed.get(key);
    long due = old == null ? now + nanos : Math.max(now, Math.min(old.dueNanos(), now + nanos));
    boolean either = isUrgent || (old != null && old.isUrgent());
    if (old == null || due < old.dueNanos() || either != old.isUrgent()) {
      dropTurn(key);
      delayed.put(key, new Turn(due, either, scheduler.schedule(Duration.ofNanos(due - now), () -> {
        delayed.remove(key);
        add(key, either);
      })));
    }
  }

  private void dropTurn(K key) {
    Turn turn = delayed.remove(key);
    if (turn != null) {
      turn.timer().cancel();
    }
  }

  private void dispatchSoon() {
    if (started && !dispatchScheduled && urgent.size() + routine.size() > 0 && active.size() < workers) {
      dispatchScheduled = true;
      scheduler.schedule(Duration.ZERO, this::dispatch);
    }
  }

  private void dispatch() {
    dispatchScheduled = false;
    // Keys that become ready meanwhile wait for the next callback, so that one that keeps coming back starves nothing.
    for (int left = urgent.size() + routine.size(); left > 0 && active.size() < workers; left--) {
      boolean isUrgent = !urgent.isEmpty();
      Set<K> line = isUrgent ? urgent : routine;
      K key = line.iterator().next();
      observer.dequeued(scheduler.elapsedNanos() - Objects.requireNonNull(addedNanos.remove(key)),
          addedNanos.size() + 1);
      line.remove(key);
      active.add(key);
      // The result will say whether the key still needs a delayed turn.
      dropTurn(key);
      work.accept(key, result -> finished(key, isUrgent, result));
    }
  }

  private void finished(K key, boolean wasUrgent, Result result) {
    active.remove(key);
    if (result instanceof Result.Retry) {
      failures.merge(key, 1, Integer::sum);
    } else {
      failures.remove(key);
    }
    Boolean addedAgain = again.remove(key);
    if (addedAgain != null) {
      add(key, addedAgain);
    }
    if (urgent.contains(key)) {
      return;
    }
    if (result instanceof Result.RequeueAfter after) {
      addWithin(key, after.delay(), wasUrgent);
    } else if (result instanceof Result.Retry) {
      Duration own = backoff.after(failures.getOrDefault(key, 1) - 1);
      Duration shared = retries.reserve(scheduler.elapsedNanos());
      addWithin(key, own.compareTo(shared) > 0 ? own : shared, wasUrgent);
    }
    dispatchSoon();
  }
}
