package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** All links of one run. */
public final class Network {
  private final World world;
  private final Map<String, List<Runnable>> held = new LinkedHashMap<>();
  private final List<Link> exposed = new ArrayList<>();
  private @Nullable Interference interference;
  private Kubelets kubelets = Kubelets.NONE;
  private long downUntilNanos;
  private int inFlight;
  private long requests;
  private long pauseAt = -1;

  public Network(World world) {
    this.world = world;
  }

  public void reachPodsBy(Kubelets nodes) {
    kubelets = nodes;
  }

  Kubelets kubelets() {
    return kubelets;
  }

  /** Holds back the watch events of a kind from the controllers under test. */
  public void hold(ResourceType type) {
    held.putIfAbsent(type.plural() + "." + type.group(), new ArrayList<>());
    world.disturbances().holdingWatches(true);
  }

  public void release(ResourceType type) {
    release(type.plural() + "." + type.group());
  }

  public void releaseAll() {
    List.copyOf(held.keySet()).forEach(this::release);
  }

  private void release(String resource) {
    Optional.ofNullable(held.remove(resource)).ifPresent(waiting -> waiting.forEach(Runnable::run));
    world.disturbances().holdingWatches(!held.isEmpty());
  }

  /** Says whether the watch is held. If so, {@code sending} runs once it is released. */
  boolean holds(RequestTarget watch, Runnable sending) {
    List<Runnable> waiting = held.isEmpty() ? null : held.get(watch.plural() + "." + watch.group());
    return waiting != null && waiting.add(sending);
  }

  /** Something is in flight until the result is run. */
  public Runnable occupy() {
    inFlight++;
    return () -> inFlight--;
  }

  public void interfereWith(Interference faults) {
    interference = faults;
  }

  /** A link for one process, which hears from it on {@code executor}. */
  public Link connect(Actor actor, Executor executor) {
    Link link = new Link(this, world, actor, executor);
    if (actor.underTest()) {
      exposed.add(link);
    }
    return link;
  }

  /** The controllers under test lose their watches, and cannot connect for a while. */
  public void goDown(Duration duration) {
    downUntilNanos = Math.max(downUntilNanos, world.nanos() + duration.toNanos());
    world.disturbances().disturbedFor(duration);
    for (Link link : exposed) {
      List.copyOf(link.watches()).forEach(watch -> watch.end(link.arrivalNanos(), Interference.Ending.CUT));
    }
  }

  public boolean isDown() {
    return world.nanos() < downUntilNanos;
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

  boolean countRequestAndPause() {
    return ++requests == pauseAt;
  }

  public Interference interference() {
    return Objects.requireNonNull(interference);
  }

  /** Runs {@code arrival} at the given time; until then something is in flight. */
  public void carry(long arrivalNanos, Runnable arrival) {
    inFlight++;
    world.loop().scheduleNanos(arrivalNanos - world.nanos(), () -> {
      inFlight--;
      arrival.run();
    });
  }
}
