package dev.kubesim.controllers;

import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Tells the controllers' callbacks apart from the server's, which has a time-out pending on every watch. */
final class CountingScheduler implements Scheduler {
  private final Scheduler loop;
  private final Set<Long> pending = new HashSet<>();
  private long scheduled;

  CountingScheduler(Scheduler loop) {
    this.loop = loop;
  }

  int pending() {
    return pending.size();
  }

  @Override
  public Instant instant() {
    return loop.instant();
  }

  @Override
  public long elapsedNanos() {
    return loop.elapsedNanos();
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    long id = scheduled++;
    pending.add(id);
    Cancellable timer = loop.schedule(delay, () -> {
      pending.remove(id);
      task.run();
    });
    return () -> {
      pending.remove(id);
      timer.cancel();
    };
  }
}
