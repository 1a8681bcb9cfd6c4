package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.crd.DefinitionRules;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a CustomResourceDefinition itself behaves. */
public final class DefinitionStrategy extends PlainStrategy {
  /** The finalizer that holds a CRD until its objects have gone. */
  public static final String CLEANUP = "customresourcecleanup.apiextensions.k8s.io";

  DefinitionStrategy() {
    super(DefinitionRules::validate, Trait.GENERATION, Trait.NEEDS_VERSION, Trait.ANY_FINALIZER);
  }

  static JsonObject defaults(JsonObject definition) {
    JsonObject spec = definition.object("spec");
    JsonObject names = spec.object("names");
    String kind = names.text("kind");
    if (!kind.isEmpty()) {
      names = names.has("singular") ? names : names.with("singular", kind.toLowerCase(Locale.ROOT));
      names = names.has("listKind") ? names : names.with("listKind", kind + "List");
    }
    spec = spec.has("conversion") ? spec : spec.withPath(Json.of("None"), "conversion", "strategy");
    JsonObject filled = definition.with("spec", spec.with("names", names));
    return definition.object("status").array("storedVersions").isEmpty() ? withStoredVersion(filled) : filled;
  }

  private static JsonObject withStoredVersion(JsonObject definition) {
    JsonArray stored = definition.object("status").array("storedVersions");
    return definition.object("spec").array("versions").objects().stream().filter(version -> version.flag("storage"))
        .map(version -> Json.of(version.text("name"))).findFirst().filter(name -> !stored.items().contains(name))
        .map(name -> definition.withPath(stored.plus(name), "status", "storedVersions")).orElse(definition);
  }

  @Override
  public JsonObject prepare(JsonObject definition, @Nullable JsonObject old, WriteContext context) {
    return withStoredVersion(definition);
  }

  @Override
  public void validateSubresource(String subresource, ValidatedField definition) {
    DefinitionRules.storedVersions(definition);
  }

  @Override
  public JsonObject startEmptying(JsonObject definition, String now) {
    JsonArray finalizers = definition.object("metadata").array("finalizers");
    return StatusConditions.set(
        finalizers.texts().contains(CLEANUP)
            ? definition
            : definition.withPath(finalizers.plus(Json.of(CLEANUP)), "metadata", "finalizers"),
        StatusConditions.of("Terminating", true, "InstanceDeletionPending",
            "CustomResourceDefinition marked for deletion; CustomResource deletion will begin soon"),
        now);
  }
}
