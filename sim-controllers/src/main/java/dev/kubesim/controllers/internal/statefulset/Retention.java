package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Carries out {@code persistentVolumeClaimRetentionPolicy}, by giving each claim the owner that it should go with. */
record Retention(Members members) {
  boolean deletesOnScaleDown() {
    return deletes("whenScaled");
  }

  /** Whether {@code claim} still belongs to a Pod that has gone, and so is about to be collected. */
  boolean isDoomed(JsonObject claim, long ordinal) {
    return deletesOnScaleDown() && Metadata.owners(claim).stream()
        .anyMatch(owner -> owner.kind().equals(Pods.TYPE.kind()) && owner.name().equals(members.podName(ordinal)));
  }

  /** {@code claim} with the owner references that the policy asks for. */
  JsonObject applyTo(JsonObject claim, JsonObject pod) {
    List<JsonObject> before = claim.object("metadata").array("ownerReferences").objects();
    Optional<JsonObject> wanted = owner(pod).filter(it -> !hasOtherController(claim, pod))
        .map(WorkloadSpecs::controllerReference);
    List<JsonObject> after = new ArrayList<>(before);
    after.removeIf(reference -> isOurs(reference.text("uid"), pod) && !wanted.equals(Optional.of(reference)));
    wanted.filter(reference -> !after.contains(reference)).ifPresent(after::add);
    return after.equals(before) ? claim : claim.withPath(JsonArray.copyOf(after), "metadata", "ownerReferences");
  }

  /** A patch that hands a claim over from the set to {@code pod}. */
  JsonObject handOver(JsonObject pod) {
    JsonObject drop = JsonObject.EMPTY.with("$patch", "delete").with("uid", Metadata.uid(members.set()));
    return JsonObject.EMPTY.withPath(JsonArray.of(drop, WorkloadSpecs.controllerReference(pod)), "metadata",
        "ownerReferences");
  }

  private Optional<JsonObject> owner(JsonObject pod) {
    if (deletesOnScaleDown() && !members.wants(Members.ordinal(pod))) {
      return Optional.of(pod);
    }
    return deletes("whenDeleted") ? Optional.of(members.set()) : Optional.empty();
  }

  private boolean hasOtherController(JsonObject claim, JsonObject pod) {
    return Metadata.controller(claim).filter(owner -> !isOurs(owner.uid(), pod)).isPresent();
  }

  private boolean isOurs(String uid, JsonObject pod) {
    return uid.equals(Metadata.uid(members.set())) || uid.equals(Metadata.uid(pod));
  }

  private boolean deletes(String when) {
    return members.set().object("spec").object("persistentVolumeClaimRetentionPolicy").text(when).equals("Delete");
  }
}
