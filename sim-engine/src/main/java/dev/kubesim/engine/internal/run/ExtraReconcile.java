package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.ObservedInformer;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.step.StepRunner;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import java.util.List;

/** Has the controllers of a settled cluster reconcile everything once more, with nothing changed. */
record ExtraReconcile(World world, Waiting waits, StepRunner steps, List<Replica> replicas) {
  /** A restart also loses memory, which may be the bug, so it is the last resort. Says whether it came to that. */
  boolean provoke() {
    waits.settle();
    int before = world.trace().entries().size();
    List<Revision> rewritten = world.history().madeBy(this::rewriteWatchedObjects);
    world.trace().add(new Event.Stepped("has everything reconciled again", rewritten));
    replicas.forEach(replica -> replica.instance().ifPresent(Instance::reconcileAgain));
    waits.settle();
    List<Trace.Entry> entries = world.trace().entries();
    if (entries.subList(before, entries.size()).stream().map(Trace.Entry::event).anyMatch(this::isWork)) {
      return false;
    }
    world.trace().add(new Event.Stepped("restarts the controllers", List.of()));
    steps.startAll();
    return true;
  }

  private void rewriteWatchedObjects() {
    List<ResourceType> watched = replicas.stream().flatMap(replica -> replica.instance().stream())
        .flatMap(instance -> instance.informers().stream()).map(ObservedInformer::type).toList();
    for (ResourceType type : world.server().types()) {
      if (!Kinds.isBackground(type) && watched.stream().anyMatch(type::sameResource)) {
        world.server().objects(type).forEach(object -> world.server().rewrite(type, ObjectKey.of(object)));
      }
    }
  }

  private boolean isWork(Event event) {
    if (event instanceof Event.Served served) {
      return world.actors().isUsers(served.work().actor()) && served.target()
          .filter(target -> !Kinds.isBackground(target) && target.verb() != RequestTarget.Verb.WATCH).isPresent();
    }
    return (event instanceof Event.ReconcileStarted || event instanceof Event.CacheRead)
        && event.by().filter(world.actors()::isUsers).isPresent();
  }
}
