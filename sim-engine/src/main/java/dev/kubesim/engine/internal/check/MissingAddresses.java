package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Warns when a controller seems to wait for a load balancer, which never comes. What follows is then untested. */
final class MissingAddresses implements Checker {
  /** Longer than the first retries after an error. */
  private static final Duration IDLE = Duration.ofSeconds(30);
  private static final String ADDRESS = "{status: {loadBalancer: {ingress: [{hostname: example.test}]}}}";

  private final WorldView world;
  private final Notes notes;
  private final Activity activity;
  /** What the user's controllers have written that has no address yet, by its UID. */
  private final Map<String, JsonObject> waiting = new LinkedHashMap<>();

  MissingAddresses(WorldView world, Notes notes, Activity activity) {
    this.world = world;
    this.notes = notes;
    this.activity = activity;
  }

  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    for (Revision revision : entry.event().revisions()) {
      if (!wantsAnAddress(revision)) {
        waiting.remove(Metadata.uid(revision.object()));
      } else if (entry.event() instanceof Event.Served served && world.actors().isUsers(served.work().actor())) {
        waiting.put(Metadata.uid(revision.object()), revision.object());
      }
    }
    if (!waiting.isEmpty() && entry.event() instanceof Event.ReconcileStarted(Work work)
        && world.actors().isUsers(work.actor()) && activity.quietBefore().compareTo(IDLE) >= 0) {
      work.subject().ifPresent(subject -> polled(work, subject));
    }
    return Judgement.HOLDS;
  }

  private static boolean wantsAnAddress(Revision revision) {
    JsonObject object = revision.after();
    return object != null
        && (revision.type().kind().equals("Ingress")
            || (revision.type().kind().equals("Service") && object.object("spec").text("type").equals("LoadBalancer")))
        && object.object("status").object("loadBalancer").array("ingress").isEmpty();
  }

  private void polled(Work work, Work.Subject subject) {
    for (JsonObject object : waiting.values()) {
      List<OwnerReference> owners = Metadata.owners(object);
      if (owners.isEmpty() || owners.stream().anyMatch(owner -> owner.uid().equals(subject.uid()))) {
        String kind = object.text("kind");
        String step = "keepPatched: {kind: " + kind + ", merge: " + ADDRESS + "}";
        notes.warn(work.actor().controller() + " keeps reconciling " + Phrases.plural(subject.kind()) + " whose " + kind
            + " has no address, and nothing here gives one. If it waits for that, add the step " + step);
      }
    }
  }
}
