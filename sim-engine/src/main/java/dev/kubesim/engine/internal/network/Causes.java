package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Wakeup;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Begins each stretch of one process's work, with the cause of whatever woke the thread that does it. */
public final class Causes {
  /** Libraries set their timers in whole milliseconds. */
  private static final long TIMER_SLACK_NANOS = 2_000_000;

  private final World world;
  private final Actor actor;
  private final Map<String, Work> lastReconcileOf = new HashMap<>();
  private Work.Cause delivered = Work.Cause.OUTSIDE;
  private long deliveredNanos = -1;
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
    Event waker = waker();
    // A worker that goes straight on finds in its queue what was delivered while it was busy.
    boolean wasQueued = before != null && isWokenBy(before) && deliveredNanos >= before.startNanos();
    Work.Cause cause = wasQueued ? delivered : causeOf(waker);
    Work work = new Work(actor, subject == null ? 0 : world.reconciles().nextNumber(), subject, cause, now, previous);
    if (subject == null && waker != null) {
      waker.within().ifPresent(work::noteHandedOnBy);
    }
    long resync = subject == null ? resyncNanos : resyncsDue.getOrDefault(subject.key(), resyncNanos);
    if (cause.byTimer() && (Math.abs(now - resync) <= TIMER_SLACK_NANOS || now == resyncNanos)) {
      work.noteResync();
    }
    if (subject != null) {
      lastReconcileOf.put(subject.uid(), work);
    }
    return work;
  }

  /** Whether the calling thread goes on from an event of this work, with no timer in between. */
  public boolean isWokenBy(Work work) {
    Event waker = waker();
    return waker != null && waker.within().filter(work::equals).isPresent();
  }

  /** Null if a timer woke the thread, or nothing of this process did. */
  private @Nullable Event waker() {
    Wakeup wakeup = world.loop().wakeup();
    if (wakeup.byTimer() || wakeup.event() == 0) {
      return null;
    }
    Event event = world.trace().entry(wakeup.event()).event();
    return event.by().filter(actor::equals).isPresent() ? event : null;
  }

  /** A start, a bookmark and a Lease's renewal come by themselves, as a timer does. */
  private Work.Cause causeOf(@Nullable Event waker) {
    if (waker instanceof Event.Delivered(Actor _, WatchEvent event)) {
      return isChange(event) ? world.history().causeOf(Metadata.resourceVersion(event.object())) : Work.Cause.TIMER;
    }
    return waker == null ? Work.Cause.TIMER : waker.within().map(Work::cause).orElse(Work.Cause.TIMER);
  }

  private static boolean isChange(WatchEvent event) {
    return event.type() != WatchEvent.Type.BOOKMARK && event.type() != WatchEvent.Type.ERROR
        && !List.of("Lease", "Event").contains(event.object().text("kind"));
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
  }
}
