package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.Optional;

/** Deletes a finished Job, and its Pods, after its {@code ttlSecondsAfterFinished}. */
public final class JobExpiry {
  private JobExpiry() {}

  public static boolean expires(JsonObject job) {
    return job.object("spec").has("ttlSecondsAfterFinished") && Jobs.ending(job).isPresent()
        && !Metadata.isBeingDeleted(job);
  }

  public static void start(Manager manager) {
    manager.controller(manager.informer(Jobs.TYPE), Controller.Options.DEFAULT.withWorkers(5), reconcile -> {
      JsonObject job = reconcile.subject();
      ReconcileClock agenda = new ReconcileClock(manager);
      Optional<Instant> ended = Jobs.ending(job).flatMap(it -> Timestamps.parse(it.text("lastTransitionTime")));
      if (!expires(job) || ended.isEmpty()
          || !agenda.reached(ended.get(), job.object("spec").integer("ttlSecondsAfterFinished", 0))) {
        reconcile.finish(agenda.result());
        return;
      }
      // The time to live may have been raised since the cached revision.
      JsonObject options = Requests.onlyThisRevision(job).with("propagationPolicy", "Foreground");
      reconcile.client().send(ApiRequest.delete(Requests.path(Jobs.TYPE, job), options), reconcile::finishAfter);
    });
  }
}
