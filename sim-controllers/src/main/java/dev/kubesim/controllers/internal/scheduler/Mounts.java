package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.NodeFit;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.storage.Storage;
import dev.kubesim.controllers.kit.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a Pod's claims mean for where it may go. */
final class Mounts {
  private final List<JsonObject> boundVolumes = new ArrayList<>();
  private final List<JsonObject> awaitingNode = new ArrayList<>();
  /** For each such claim that nothing would provision, the volumes that it could have. */
  private final List<List<JsonObject>> offers = new ArrayList<>();
  private String obstacle = "";

  /** {@code caches} is asked only if the Pod has claims. */
  Mounts(JsonObject pod, Function<ResourceType, Store> caches) {
    for (String name : Pods.claims(pod)) {
      JsonObject claim = caches.apply(Storage.CLAIM).get(new ObjectKey(Metadata.namespace(pod), name));
      if (claim == null || Metadata.isBeingDeleted(claim)) {
        obstacle = "persistentvolumeclaim \"" + name + "\" " + (claim == null ? "not found" : "is being deleted");
        return;
      }
      add(claim, caches.apply(Storage.VOLUME), Storage.classOf(claim, caches.apply(Storage.CLASS)));
    }
  }

  private void add(JsonObject claim, Store volumes, JsonObject storageClass) {
    String volumeName = claim.object("spec").text("volumeName");
    JsonObject volume = volumes.get(new ObjectKey("", volumeName));
    if (Storage.phase(claim).equals("Bound") && volume != null) {
      boundVolumes.add(volume);
    } else if (volumeName.isEmpty() && Storage.waitsForPod(storageClass)) {
      awaitingNode.add(claim);
      if (!Storage.provisions(storageClass)) {
        offers.add(Storage.matching(claim, volumes.list()));
      }
    } else {
      obstacle = "pod has unbound immediate PersistentVolumeClaims";
    }
  }

  /** Why no Node will do, or else empty. */
  String obstacle() {
    return obstacle;
  }

  /** The claims that are bound only once they are told the Pod's Node. */
  List<JsonObject> awaitingNode() {
    return awaitingNode;
  }

  Optional<Objection> objection(JsonObject node) {
    if (!boundVolumes.stream().allMatch(volume -> NodeFit.reaches(node, volume))) {
      return Objection.lasting("node(s) didn't match PersistentVolume's node affinity");
    }
    return offers.stream().allMatch(offer -> offer.stream().anyMatch(volume -> NodeFit.reaches(node, volume)))
        ? Optional.empty()
        : Objection.lasting("node(s) didn't find available persistent volumes to bind");
  }
}
