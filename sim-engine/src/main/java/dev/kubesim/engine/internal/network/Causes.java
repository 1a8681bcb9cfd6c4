package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out what set off each stretch of one process's work. Code takes no virtual time, so work that a delivery or a
 * reply sets off begins at that very instant, and work that begins at any other was woken by a timer.
 */
public final class Causes {
  /** Libraries set their timers in whole milliseconds. */
  private static final long TIMER_SLACK_NANOS = 2_000_000;

  private final World world;
  private final Actor actor;
  private final Map<String, Work> lastReconcileOf = new HashMap<>();
  private Work.Cause delivered = Work.Cause.OUTSIDE;
  private long deliveredNanos = -1;
  private Work.Cause replied = Work.Cause.OUTSIDE;
  private long repliedNanos = -1;
  private long resyncNanos = Long.MIN_VALUE / 2;
  private final Map<ObjectKey, Long> resyncsDue = new HashMap<>();

  Causes(World world, Actor actor) {
    this.world = world;
    this.actor = actor;
  }

  /** Begins a reconcile of {@code subject}, or else other work on a thread whose last was {@code previous}. */
  public Work begin(Work.@Nullable Subject subject, @Nullable Work previous) {
    long now = world.nanos();
    Work before = subject == null ? previous : lastReconcileOf.get(subject.uid());
    boolean wasQueued = before != null && before.activeNanos() == now && deliveredNanos >= before.startNanos();
    Work.Cause cause =
        deliveredNanos == now || wasQueued ? delivered : repliedNanos == now ? replied : Work.Cause.TIMER;
    Work work = new Work(actor, subject == null ? 0 : world.reconciles().nextNumber(), subject, cause, now, previous);
    long resync = subject == null ? resyncNanos : resyncsDue.getOrDefault(subject.key(), resyncNanos);
    if (cause.byTimer() && (Math.abs(now - resync) <= TIMER_SLACK_NANOS || now == resyncNanos)) {
      work.noteResync();
    }
    if (subject != null) {
      lastReconcileOf.put(subject.uid(), work);
    }
    return work;
  }

  /** Begins the work that writes an object again the instant that {@code previous} has written it. */
  public Work repeat(Work previous) {
    return new Work(actor, 0, null, previous.cause().next(), world.nanos(), previous);
  }

  public void resyncNow() {
    resyncNanos = world.nanos();
  }

  public void resyncAfter(ObjectKey key, Duration delay) {
    resyncsDue.put(key,
        world.nanos() + Math.min(delay.toSeconds(), Integer.MAX_VALUE) * 1_000_000_000 + delay.toNanosPart());
  }

  void delivered(Work.Cause cause) {
    delivered = cause;
    deliveredNanos = world.nanos();
  }

  public void replied(Work work) {
    work.activeAt(world.nanos());
    replied = work.cause();
    repliedNanos = world.nanos();
  }
}
