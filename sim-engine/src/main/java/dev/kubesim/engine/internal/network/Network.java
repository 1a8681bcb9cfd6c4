package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** All links of one run. */
public final class Network {
  private final World world;
  private final Map<Long, Work.Cause> causeByVersion = new HashMap<>();
  private @Nullable Interference interference;
  private int inFlight;
  private long requests;
  private long pauseAt = -1;

  public Network(World world) {
    this.world = world;
  }

  public void interfereWith(Interference faults) {
    interference = faults;
  }

  /** A link for one process, which hears from it on {@code executor}. */
  public Link connect(Actor actor, Executor executor) {
    return new Link(this, world, actor, executor);
  }

  /** Whether any request, reply or {@link WatchEvent} is on its way. */
  public boolean isBusy() {
    return inFlight > 0;
  }

  /** Holds the nth request from now for an instant, so that a step can land ahead of it; 0 for none. */
  public void pauseBeforeRequest(int ordinal) {
    pauseAt = ordinal == 0 ? -1 : requests + ordinal;
  }

  public boolean hasPaused() {
    return pauseAt >= 0 && requests >= pauseAt;
  }

  /** Why the write with this resourceVersion was made. */
  public Work.Cause causeOf(long resourceVersion) {
    return causeByVersion.getOrDefault(resourceVersion, Work.Cause.OUTSIDE);
  }

  void caused(long resourceVersion, Work.Cause cause) {
    causeByVersion.put(resourceVersion, cause);
  }

  boolean countRequestAndPause() {
    return ++requests == pauseAt;
  }

  Interference interference() {
    return Objects.requireNonNull(interference);
  }

  /** Runs {@code arrival} at the given time; until then something is in flight. */
  void carry(long arrivalNanos, Runnable arrival) {
    inFlight++;
    world.loop().scheduleNanos(arrivalNanos - world.nanos(), () -> {
      inFlight--;
      arrival.run();
    });
  }
}
