package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.function.LongSupplier;

/** What faults and steps have done that has yet to wear off, so that nobody blames a controller for it. */
public final class Disturbances {
  private final LongSupplier clock;
  private final Replaced replaced;
  private long untilNanos;
  private long lagsUntilNanos;
  private long blockedUntilNanos;
  private boolean holdingWatches;

  Disturbances(LongSupplier clock, Replaced replaced) {
    this.clock = clock;
    this.replaced = replaced;
  }

  /** A fault lasts this long, so quiet before its end does not mean that the cluster has settled. */
  public void disturbedFor(Duration duration) {
    untilNanos = Math.max(untilNanos, clock.getAsLong() + duration.toNanos());
  }

  /** When the last of them ends. */
  public long untilNanos() {
    return untilNanos;
  }

  /** As {@link #disturbedFor}, by a fault that keeps even the best controller from acting. */
  public void blockedFor(Duration duration) {
    disturbedFor(duration);
    blockedUntilNanos = Math.max(blockedUntilNanos, clock.getAsLong() + duration.toNanos());
  }

  public long blockedUntilNanos() {
    return blockedUntilNanos;
  }

  /** A controller under test may be missing watch events for this long. */
  public void lagsFor(Duration duration) {
    lagsUntilNanos = Math.max(lagsUntilNanos, clock.getAsLong() + duration.toNanos());
  }

  /** Says whether a step is holding back any kind's watch events. */
  public void holdingWatches(boolean holding) {
    holdingWatches = holding;
  }

  public boolean isLagging() {
    return holdingWatches || clock.getAsLong() < lagsUntilNanos;
  }

  /** Notes that a fault has deleted an object, to make it again. */
  public void replacing(String uid) {
    replaced.add(uid);
  }

  /** False for what a replaced object owned, directly or not, which is only waiting to be collected. */
  public boolean counts(JsonObject object) {
    return !replaced.owns(object);
  }

  /** Grows whenever {@link #counts} may have changed its answer for an object that is as it was. */
  public long changesOfWhatCounts() {
    return replaced.changes();
  }
}
