package dev.kubesim.engine.internal.kit;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.StoreView;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** A controller on the kit, ours or a user's, on the simulated network. It dies by never being called back again. */
public final class KitInstance implements Instance, ControllerObserver, Scheduler {
  private final World world;
  private final Actor actor;
  private final Link link;
  private final List<ObservedInformer> informers = new ArrayList<>();
  private final Queue<Runnable> held = new ArrayDeque<>();
  private Consumer<RuntimeException> onUncaught = error -> {
    throw error;
  };
  private Duration skew = Duration.ZERO;
  private boolean paused;
  private boolean alive = true;

  public KitInstance(World world, Network network, Actor actor) {
    this.world = world;
    this.actor = actor;
    this.link = network.connect(actor, Runnable::run);
  }

  /** An exception from a user's callback ends their process. From one of ours, it is a bug in kubesim. */
  void onUncaught(Consumer<RuntimeException> handler) {
    onUncaught = handler;
  }

  public ControllerContext context() {
    Connection connection = (request, receiver) -> link.send(link.causes().begin(null, null), request, receiver, "");
    return new ControllerContext(this, connection, world.choices().stream("builtin").stream(actor.key()),
        actor.underTest() ? this : ControllerObserver.NONE);
  }

  @Override
  public Actor actor() {
    return actor;
  }

  @Override
  public void cutOff() {
    link.cutOff();
  }

  @Override
  public boolean isCutOff() {
    return link.isCutOff();
  }

  @Override
  public List<ObservedInformer> informers() {
    return informers;
  }

  @Override
  public Optional<String> deadlock() {
    return Optional.empty();
  }

  @Override
  public void kill() {
    alive = false;
    link.close();
  }

  @Override
  public boolean terminate(Duration grace) {
    return false;
  }

  @Override
  public void setPaused(boolean frozen) {
    paused = frozen;
    while (!paused && !held.isEmpty()) {
      run(held.remove());
    }
  }

  @Override
  public void skewClock(Duration offset) {
    skew = offset;
  }

  @Override
  public Instant instant() {
    return world.loop().instant().plus(skew);
  }

  @Override
  public long elapsedNanos() {
    return world.nanos();
  }

  @Override
  public Cancellable schedule(Duration delay, Runnable task) {
    return world.loop().schedule(delay, () -> {
      if (delay.isPositive()) {
        world.loop().setWakeup(world.loop().wakeup().afterTimer());
      }
      run(task);
    });
  }

  private void run(Runnable task) {
    try {
      if (paused) {
        held.add(task);
      } else if (alive) {
        task.run();
      }
    } catch (RuntimeException e) {
      onUncaught.accept(e);
    }
  }

  @Override
  public void informerStarted(Cache cache) {
    informers.add(new ObservedInformer(actor, cache.type(), cache.uri(), new StoreView() {
      @Override
      public boolean wasStopped() {
        return false;
      }

      @Override
      public Optional<Map<ObjectKey, Long>> contents() {
        Map<ObjectKey, Long> contents = new HashMap<>();
        cache.objects().forEach(object -> contents.put(ObjectKey.of(object), Metadata.resourceVersion(object)));
        return Optional.of(contents);
      }
    }));
  }

  @Override
  public void dequeued(long waitedNanos, int depth) {
    world.reconciles().dequeued(waitedNanos, depth);
  }

  @Override
  public Reconcile reconcileStarted(JsonObject subject, Connection unobserved) {
    Work work = link.causes().begin(new Work.Subject(subject.text("kind"), ObjectKey.of(subject),
        Metadata.uid(subject), Metadata.resourceVersion(subject)), null);
    world.trace().add(new Event.ReconcileStarted(work));
    return new Reconcile() {
      @Override
      public Connection connection() {
        return (request, receiver) -> link.send(work, request, receiver, "");
      }

      @Override
      public void cacheRead(Cache cache) {
        Work.Read read =
            new Work.Read(cache.type(), world.nanos(), cache.resourceVersion(), world.server().resourceVersion());
        if (work.noteRead(read)) {
          world.trace().add(new Event.CacheRead(work, read));
        }
      }

      @Override
      public void ended(boolean failed) {
        work.activeAt(world.nanos());
        world.trace().add(new Event.ReconcileEnded(work, failed ? "an error" : ""));
      }
    };
  }
}
