package dev.kubesim.controllers.internal.storage;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Store;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Reads PersistentVolumes, their claims and StorageClasses. */
public final class Storage {
  public static final ResourceType CLAIM =
      new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true);
  public static final ResourceType VOLUME = new ResourceType("", "v1", "PersistentVolume", "persistentvolumes", false);
  public static final ResourceType CLASS =
      new ResourceType("storage.k8s.io", "v1", "StorageClass", "storageclasses", false);
  public static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";

  static final String BOUND_BY_CONTROLLER = "pv.kubernetes.io/bound-by-controller";
  static final String PROVISIONED_BY = "pv.kubernetes.io/provisioned-by";

  /** Stands in for the default class that most clusters have, without being an object that a test would see. */
  private static final JsonObject DEFAULT_CLASS =
      JsonObject.EMPTY.with("provisioner", "kubesim.dev/default").with("reclaimPolicy", "Delete");

  private Storage() {}

  public static String phase(JsonObject claimOrVolume) {
    return claimOrVolume.object("status").text("phase");
  }

  /** An empty object if the claim asks for no class, or for one that does not exist. */
  public static JsonObject classOf(JsonObject claim, Store classes) {
    return claim.object("spec").has("storageClassName")
        ? Objects.requireNonNullElse(classes.get(new ObjectKey("", className(claim))), JsonObject.EMPTY)
        : DEFAULT_CLASS;
  }

  public static boolean waitsForPod(JsonObject storageClass) {
    return storageClass.text("volumeBindingMode").equals("WaitForFirstConsumer");
  }

  public static boolean provisions(JsonObject storageClass) {
    return !storageClass.isEmpty() && !storageClass.text("provisioner").equals("kubernetes.io/no-provisioner");
  }

  /** The volumes that the claim could have: one that is kept for it, and then the smallest. */
  public static List<JsonObject> matching(JsonObject claim, List<JsonObject> volumes) {
    LabelSelector selector = LabelSelector.of(claim.object("spec").object("selector"));
    return volumes.stream()
        .filter(volume -> isKeptFor(volume, claim)
            || (holder(volume).isEmpty() && selector.matches(Metadata.labels(volume))
                && mismatch(claim, volume).isEmpty()))
        .sorted(Comparator.<JsonObject, Boolean>comparing(volume -> holder(volume).isEmpty())
            .thenComparingInt(volume -> volume.object("spec").array("accessModes").size())
            .thenComparing(Storage::capacity))
        .toList();
  }

  /** Why a volume will not do for a claim, or else empty. */
  static String mismatch(JsonObject claim, JsonObject volume) {
    JsonObject wanted = claim.object("spec");
    JsonObject offered = volume.object("spec");
    if (Metadata.isBeingDeleted(volume)) {
      return "the volume is marked for deletion \"" + Metadata.name(volume) + "\"";
    }
    if (capacity(volume).compareTo(request(claim)) < 0) {
      return "requested PV is too small";
    }
    if (!className(claim).equals(className(volume))) {
      return "storageClassName does not match";
    }
    if (!wanted.text("volumeMode").equals(offered.text("volumeMode"))) {
      return "incompatible volumeMode";
    }
    return offered.array("accessModes").items().containsAll(wanted.array("accessModes").items())
        ? ""
        : "incompatible accessMode";
  }

  static String className(JsonObject claimOrVolume) {
    return claimOrVolume.object("spec").text("storageClassName");
  }

  /** The reference to the claim that has the volume, or that it is kept for. */
  static JsonObject holder(JsonObject volume) {
    return volume.object("spec").object("claimRef");
  }

  static ObjectKey holderKey(JsonObject volume) {
    return new ObjectKey(holder(volume).text("namespace"), holder(volume).text("name"));
  }

  static boolean isKeptFor(JsonObject volume, JsonObject claim) {
    String uid = holder(volume).text("uid");
    return holderKey(volume).equals(ObjectKey.of(claim)) && (uid.isEmpty() || uid.equals(Metadata.uid(claim)));
  }

  static BigDecimal capacity(JsonObject volume) {
    return storage(volume.object("spec").object("capacity"));
  }

  static BigDecimal request(JsonObject claim) {
    return storage(claim.object("spec").object("resources").object("requests"));
  }

  /** The capacity that a claim reports. */
  static BigDecimal granted(JsonObject claim) {
    return storage(claim.object("status").object("capacity"));
  }

  private static BigDecimal storage(JsonObject amounts) {
    return amounts.has("storage") ? Quantities.parse(amounts.text("storage")) : BigDecimal.ZERO;
  }
}
