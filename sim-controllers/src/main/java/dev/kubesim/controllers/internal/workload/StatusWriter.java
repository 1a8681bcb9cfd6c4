package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import java.util.function.Consumer;

/** Writes the status of a workload that counts its Pods. */
public final class StatusWriter {
  private StatusWriter() {}

  /** Writes the subject's status if it is new, and says whether nothing is left to write. */
  public static void write(Reconcile reconcile, ResourceType type, JsonObject status, Consumer<Boolean> then) {
    JsonObject subject = reconcile.subject();
    if (status.equals(subject.object("status"))) {
      then.accept(true);
      return;
    }
    reconcile.client().send(Requests.updateStatus(type, subject, status), first -> {
      if (first.okOrGone()) {
        then.accept(true);
        return;
      }
      // One more try on the live object keeps the status moving while the cache lags.
      reconcile.client().send(Requests.get(type, subject), live -> {
        if (live.ok() && Metadata.uid(live.body()).equals(Metadata.uid(subject))) {
          reconcile.client().send(Requests.updateStatus(type, live.body(), status),
              second -> then.accept(second.okOrGone()));
        } else {
          then.accept(live.okOrGone());
        }
      });
    });
  }
}
