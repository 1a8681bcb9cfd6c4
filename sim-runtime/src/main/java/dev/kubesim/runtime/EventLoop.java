package dev.kubesim.runtime;

import java.time.Duration;
import java.time.Instant;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Runs callbacks in virtual time: the clock jumps to whatever is due next. Not thread-safe. */
public final class EventLoop implements Scheduler {
  /** Where the clock starts unless told otherwise. Fixed, so that timestamps repeat. */
  public static final Instant DEFAULT_EPOCH = Instant.parse("2030-01-01T00:00:00Z");

  /** What {@link #nextDueNanos} gives when nothing will ever be due. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final Duration LONGEST = Duration.ofNanos(NEVER);

  private final PriorityQueue<Entry> queue = new PriorityQueue<>();
  private final Instant epoch;
  private long nowNanos;
  private long sequence;
  private Wakeup wakeup = Wakeup.NONE;

  public EventLoop() {
    this(DEFAULT_EPOCH);
  }

  public EventLoop(Instant epoch) {
    this.epoch = epoch;
  }

  @Override
  public Instant instant() {
    return epoch.plusNanos(nowNanos);
  }

  @Override
  public long elapsedNanos() {
    return nowNanos;
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    if (delay.isNegative()) {
      return scheduleNanos(0, task);
    }
    return scheduleNanos(delay.compareTo(LONGEST) >= 0 ? NEVER : delay.toNanos(), task);
  }

  /** As {@link #schedule}. A delay too long for the clock to reach never comes due. */
  public Cancellable scheduleNanos(long delayNanos, Runnable task) {
    long dueNanos = delayNanos >= NEVER - nowNanos ? NEVER : nowNanos + Math.max(0, delayNanos);
    Entry entry = new Entry(dueNanos, sequence++, wakeup, task);
    if (dueNanos != NEVER) {
      queue.add(entry);
    }
    return entry;
  }

  /** What set the running code going. A callback begins with that of the code which scheduled it. */
  public Wakeup wakeup() {
    return wakeup;
  }

  /** Sets the cause that the running code passes to whatever it schedules from now on. */
  public void setWakeup(Wakeup other) {
    wakeup = other;
  }

  /** When the next callback is due, on the scale of {@link #elapsedNanos}, or {@link #NEVER}. */
  public long nextDueNanos() {
    for (Entry head = queue.peek(); head != null; head = queue.peek()) {
      if (head.task != null) {
        return head.dueNanos;
      }
      queue.remove();
    }
    return NEVER;
  }

  /** Runs the next callback if it is due by {@code limitNanos}. If none is, moves the clock there and gives false. */
  public boolean runNext(long limitNanos) {
    long dueNanos = nextDueNanos();
    if (dueNanos == NEVER || dueNanos > limitNanos) {
      nowNanos = Math.max(nowNanos, limitNanos);
      return false;
    }
    nowNanos = dueNanos;
    Entry due = queue.remove();
    wakeup = due.wakeup;
    due.run();
    return true;
  }

  /** Runs everything that comes due in the next {@code duration}, and leaves the clock at its end. */
  public void runFor(Duration duration) {
    long limitNanos = Math.addExact(nowNanos, duration.toNanos());
    boolean ran = true;
    while (ran) {
      ran = runNext(limitNanos);
    }
  }

  private static final class Entry implements Comparable<Entry>, Cancellable {
    private final long dueNanos;
    private final long sequence;
    private final Wakeup wakeup;
    private @Nullable Runnable task;

    Entry(long dueNanos, long sequence, Wakeup wakeup, Runnable task) {
      this.dueNanos = dueNanos;
      this.sequence = sequence;
      this.wakeup = wakeup;
      this.task = task;
    }

    void run() {
      Runnable due = task;
      task = null;
      if (due != null) {
        due.run();
      }
    }

    @Override
    public void cancel() {
      task = null;
    }

    @Override
    public int compareTo(Entry other) {
      int byTime = Long.compare(dueNanos, other.dueNanos);
      return byTime != 0 ? byTime : Long.compare(sequence, other.sequence);
    }
  }
}
