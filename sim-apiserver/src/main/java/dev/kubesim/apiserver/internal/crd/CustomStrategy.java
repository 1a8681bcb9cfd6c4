package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.registry.ScalePaths;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the objects of one version of a CRD behave. */
record CustomStrategy(ResourceType type, Structure root, @Nullable ScalePaths scale,
    Map<String, String> selectableFields) implements Strategy {

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.GENERATION || trait == Trait.NEEDS_VERSION;
  }

  @Override
  public JsonObject prepare(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    for (ValidatedField finalizer : MetadataRules
        .unqualifiedFinalizers(ValidatedField.root(object, old).at("metadata").at("finalizers"))) {
      context.warn("metadata.finalizers: " + finalizer.value() + ": prefer a domain-qualified finalizer name "
          + (finalizer.text().contains(".") ? "including a path (/) " : "")
          + "to avoid accidental conflicts with other finalizer writers");
    }
    return object;
  }

  @Override
  public JsonObject prepareSubresource(String subresource, JsonObject object, JsonObject old) {
    return old.withOptional("status", object.get("status")).with("metadata",
        old.object("metadata").withOptional("managedFields", object.at("metadata", "managedFields")));
  }

  @Override
  public boolean movesGeneration(JsonObject object, JsonObject old) {
    return !object.without("metadata").equals(old.without("metadata"));
  }

  @Override
  public void validate(ValidatedField object) {
    for (Map.Entry<String, String> expected : List.of(Map.entry("kind", type.kind()),
        Map.entry("apiVersion", type.apiVersion()))) {
      if (!object.at(expected.getKey()).text().equals(expected.getValue())) {
        object.at(expected.getKey()).invalid("must be " + expected.getValue());
        return;
      }
    }
    ValueCheck.check(object, root);
    finish(object);
  }

  @Override
  public void validateSubresource(String subresource, ValidatedField object) {
    Structure status = root.properties().get("status");
    if (status != null && object.at("status").value() != null) {
      ValueCheck.check(object.at("status"), status);
    }
    finish(object);
  }

  private void finish(ValidatedField object) {
    if (scale != null) {
      checkReplicas(object, scale.wanted());
      checkReplicas(object, scale.observed());
      ValidatedField selector = place(object, scale.selector());
      if (!scale.selector().isEmpty() && selector.isPresent() && !(selector.value() instanceof Json.Text)) {
        selector.invalid("should be a string");
      }
    }
    if (root.hasRules()) {
      RuleCheck.check(object, root);
    }
  }

  private static void checkReplicas(ValidatedField object, List<String> path) {
    ValidatedField count = place(object, path);
    if (count.isPresent() && (!(count.value() instanceof Json.Int) || count.integer() < 0)) {
      count.invalid("should be a non-negative integer");
    } else if (count.integer() > Integer.MAX_VALUE) {
      count.invalid("should be less than or equal to " + Integer.MAX_VALUE);
    }
  }

  private static ValidatedField place(ValidatedField object, List<String> path) {
    return object.at("." + String.join(".", path)).holding(object.object().at(path.toArray(new String[0])));
  }
}
