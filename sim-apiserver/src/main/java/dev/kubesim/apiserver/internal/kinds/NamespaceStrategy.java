package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.DataRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Namespace has finalizers of a second sort, in its spec, which only the {@code finalize} subresource changes. */
final class NamespaceStrategy extends PlainStrategy {
  private static final Json OWN_FINALIZER = Json.of("kubernetes");

  NamespaceStrategy() {
    super(DataRules::namespace, Trait.RETURNS_DELETED);
  }

  @Override
  public List<String> checkName(String name) {
    return NameRules.dnsLabel(name);
  }

  @Override
  public JsonObject prepare(JsonObject namespace, @Nullable JsonObject old, WriteContext context) {
    if (old != null) {
      return namespace.with("spec", old.object("spec"));
    }
    JsonArray finalizers = namespace.object("spec").array("finalizers");
    return namespace.withPath(finalizers.items().contains(OWN_FINALIZER) ? finalizers : finalizers.plus(OWN_FINALIZER),
        "spec", "finalizers").withPath(Json.of("Active"), "status", "phase")
        .withPath(Json.of(Metadata.name(namespace)), "metadata", "labels", "kubernetes.io/metadata.name");
  }

  @Override
  public JsonObject prepareSubresource(String subresource, JsonObject namespace, JsonObject old) {
    String kept = subresource.equals("finalize") ? "status" : "spec";
    return namespace.with(kept, old.object(kept));
  }

  @Override
  public FieldSet unownedThrough(String subresource) {
    return subresource.equals("finalize") ? STATUS : SPEC;
  }

  @Override
  public void validateSubresource(String subresource, ValidatedField namespace) {
    ValidatedField phase = namespace.at("status").at("Phase").holding(namespace.object().at("status", "phase"));
    boolean deleted = Metadata.isBeingDeleted(namespace.object());
    if (subresource.equals("finalize")) {
      validate(namespace);
    } else if (!phase.text().equals(deleted ? "Terminating" : "Active")) {
      phase.invalid(deleted
          ? "may only be 'Terminating' if `deletionTimestamp` is not empty"
          : "may only be 'Active' if `deletionTimestamp` is empty");
    }
  }

  @Override
  public JsonObject startEmptying(JsonObject namespace, String now) {
    return namespace.withPath(Json.of("Terminating"), "status", "phase");
  }

  @Override
  public boolean isHeld(JsonObject namespace) {
    return namespace.object("spec").has("finalizers");
  }

  @Override
  public Map<String, String> selectableFields() {
    return byPath("status.phase");
  }
}
