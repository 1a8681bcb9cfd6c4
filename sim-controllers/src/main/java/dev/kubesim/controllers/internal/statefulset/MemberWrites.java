package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Store;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Plans the writes to a StatefulSet's Pods and claims, and the Events that tell of them. */
final class MemberWrites {
  private static final int INVALID = 422;

  private final Members members;
  private final Retention retention;
  private final Store cachedClaims;
  private final WritePlan writes;
  private final EventRecorder events;

  MemberWrites(Members members, Store cachedClaims, WritePlan writes, EventRecorder events) {
    this.members = members;
    this.retention = new Retention(members);
    this.cachedClaims = cachedClaims;
    this.writes = writes;
    this.events = events;
  }

  /** Creates a Pod and its claims, unless claims of an earlier Pod have yet to go. */
  void create(JsonObject pod) {
    long ordinal = Members.ordinal(pod);
    for (JsonObject claim : existingClaims(pod)) {
      if (retention.isDoomed(claim, ordinal)) {
        return;
      }
      if (Metadata.isBeingDeleted(claim)) {
        failed("Create", podPhrase(pod), "pvc " + Metadata.name(claim) + " is being deleted");
        return;
      }
    }
    createMissingClaims(pod);
    announce(writes.create(Pods.TYPE, pod), "Create", pod);
  }

  void delete(JsonObject pod) {
    announce(writes.delete(Pods.TYPE, pod), "Delete", pod);
  }

  void createMissingClaims(JsonObject pod) {
    for (JsonObject claim : missingClaims(pod)) {
      String name = "Claim " + Metadata.name(claim) + " ";
      writes.create(Members.CLAIM, retention.applyTo(claim, pod)).tolerating(Reply::conflict)
          .onSuccess(() -> events.normal(members.set(), "SuccessfulCreate",
              "create " + name + podPhrase(pod) + " success"))
          .onFailure(reply -> failed("Create", name + "for " + podPhrase(pod), reply.message()));
    }
  }

  /**
   * Puts back the labels that name a Pod. As in Kubernetes, it also tries to give an adopted Pod the claims that it
   * lacks. The server refuses that, and so the set gets no further until the Pod is deleted.
   */
  void repair(JsonObject pod) {
    JsonObject repaired = Members.withIdentity(pod);
    if (!members.mountsItsClaims(pod)) {
      createMissingClaims(pod);
      repaired = members.withVolumes(repaired);
    }
    if (!repaired.equals(pod)) {
      announce(writes.update(Pods.TYPE, repaired), "Update", pod);
    }
  }

  void applyRetention(JsonObject pod) {
    for (JsonObject claim : existingClaims(pod)) {
      JsonObject wanted = retention.applyTo(claim, pod);
      if (!wanted.equals(claim)) {
        writes.update(Members.CLAIM, wanted).tolerating(Reply::notFound);
      }
    }
    if (retention.deletesOnScaleDown() && !members.wants(Members.ordinal(pod))) {
      // Once the Pod has gone, nothing would come back for a claim that the cache does not show yet.
      missingClaims(pod).forEach(claim -> writes.patch(Members.CLAIM, claim, retention.handOver(pod))
          .tolerating(reply -> reply.notFound() || reply.code() == INVALID));
    }
  }

  private List<JsonObject> existingClaims(JsonObject pod) {
    return members.claims(Members.ordinal(pod)).stream().map(claim -> cachedClaims.get(ObjectKey.of(claim)))
        .filter(Objects::nonNull).toList();
  }

  private List<JsonObject> missingClaims(JsonObject pod) {
    return members.claims(Members.ordinal(pod)).stream().filter(claim -> cachedClaims.get(ObjectKey.of(claim)) == null)
        .toList();
  }

  private void announce(WritePlan.Write write, String verb, JsonObject pod) {
    write.onSuccess(() -> events.normal(members.set(), "Successful" + verb,
        verb.toLowerCase(Locale.ROOT) + " " + podPhrase(pod) + " successful")).onFailure(reply -> {
          if (!reply.conflict()) {
            failed(verb, podPhrase(pod), reply.message());
          }
        });
  }

  private void failed(String verb, String what, String error) {
    events.warning(members.set(), "Failed" + verb,
        verb.toLowerCase(Locale.ROOT) + " " + what + " failed error: " + error);
  }

  private String podPhrase(JsonObject pod) {
    return "Pod " + Metadata.name(pod) + " in StatefulSet " + Metadata.name(members.set());
  }
}
