package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.ClaimRules;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** Volumes and claims get a finalizer that protects them while in use, and a claim gets the default storage class. */
final class VolumeStrategy extends PlainStrategy {
  private final boolean claim;

  VolumeStrategy(boolean claim) {
    super(claim ? ClaimRules::claim : ClaimRules::volume, Trait.RETURNS_DELETED);
    this.claim = claim;
  }

  @Override
  public JsonObject admit(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    if (old != null) {
      checkGrowth(object, old, context);
      return object;
    }
    Json protection = Json.of(claim ? "kubernetes.io/pvc-protection" : "kubernetes.io/pv-protection");
    JsonArray finalizers = object.object("metadata").array("finalizers");
    JsonObject guarded = finalizers.items().contains(protection)
        ? object
        : object.withPath(finalizers.plus(protection), "metadata", "finalizers");
    if (!claim || object.object("spec").has("storageClassName")) {
      return guarded;
    }
    return Defaults.defaultClass(context.stored("storage.k8s.io", "storageclasses"), "storageclass")
        .map(name -> guarded.withPath(name, "spec", "storageClassName")).orElse(guarded);
  }

  private static void checkGrowth(JsonObject claim, JsonObject old, WriteContext context) {
    String[] size = {"spec", "resources", "requests", "storage"};
    if (!old.object("status").text("phase").equals("Bound")
        || Quantity.amount(claim.at(size)).compareTo(Quantity.amount(old.at(size))) <= 0) {
      return;
    }
    JsonObject storageClass =
        context.stored("storage.k8s.io", "storageclasses",
            new ObjectKey("", old.object("spec").text("storageClassName")));
    if (storageClass == null || !storageClass.flag("allowVolumeExpansion")) {
      throw ApiFailure.forbidden("", "persistentvolumeclaims", Metadata.name(claim),
          "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc "
              + "must support resize");
    }
  }

  @Override
  public JsonObject prepare(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    if (!claim) {
      return old != null
          ? object
          : object.with("status",
              JsonObject.EMPTY.with("phase", "Pending").with("lastPhaseTransitionTime", context.now()));
    }
    JsonObject spec = object.object("spec");
    // A source in another namespace is behind a feature gate that is off.
    if (!spec.object("dataSourceRef").text("namespace").isEmpty()) {
      spec = spec.without("dataSourceRef");
    }
    // The older field is dropped in silence unless it names a claim or a snapshot.
    String source = spec.object("dataSource").text("apiGroup") + "/" + spec.object("dataSource").text("kind");
    if (old == null && !spec.has("dataSourceRef") && !source.equals("/PersistentVolumeClaim")
        && !source.equals("snapshot.storage.k8s.io/VolumeSnapshot")) {
      spec = spec.without("dataSource");
    }
    spec = Defaults.copy(spec, "dataSource", "dataSourceRef");
    return object.with("spec",
        spec.object("dataSourceRef").has("namespace") ? spec : Defaults.copy(spec, "dataSourceRef", "dataSource"));
  }
}
