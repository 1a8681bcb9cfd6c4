package dev.kubesim.apiserver.internal.registry;

import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What is particular to a kind. The defaults are those of a kind with nothing particular. Holds no state. */
public interface Strategy {
  FieldSet SPEC = FieldSet.of("spec");
  FieldSet STATUS = FieldSet.of("status");

  boolean has(Trait trait);

  default List<String> checkName(String name) {
    return NameRules.dnsSubdomain(name);
  }

  /** Puts back, into a new object, an empty part that decoding has dropped and that admission tells from none. */
  default JsonObject withBlanksOf(JsonObject sent, JsonObject object) {
    return object;
  }

  /** Finishes preparing a new object that was sent with no labels of its own. */
  default JsonObject withDefaultedLabels(JsonObject prepared) {
    return prepared;
  }

  /** What the real server's built-in admission plugins add. {@code old} is null on a create. */
  default JsonObject admit(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    return object;
  }

  /** Sets the fields that the server owns, on a write to the object itself. {@code old} is null on a create. */
  default JsonObject prepare(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    return object;
  }

  /** Puts back whatever a write to this subresource may not change. */
  default JsonObject prepareSubresource(String subresource, JsonObject object, JsonObject old) {
    return object.withOptional("spec", old.get("spec"));
  }

  /** The fields that a write to this subresource cannot come to own. */
  default FieldSet unownedThrough(String subresource) {
    return SPEC;
  }

  default boolean movesGeneration(JsonObject object, JsonObject old) {
    return !Objects.equals(object.get("spec"), old.get("spec"));
  }

  /** The top-level fields in which an empty list or map is not equal to a missing one, and so is always a change. */
  default List<String> comparedAsSent() {
    return List.of();
  }

  /** Checks a create, or an update of the object itself. Its metadata has been checked. */
  default void validate(ValidatedField object) {}

  default void validateSubresource(String subresource, ValidatedField object) {}

  /** What a selector may name besides the name and namespace, each with its path or {@code path|fallback}. */
  default Map<String, String> selectableFields() {
    return Map.of();
  }

  /** The seconds that the object gets to shut down, for a kind that gets any. */
  default OptionalLong gracePeriod(JsonObject object, OptionalLong requested) {
    return OptionalLong.empty();
  }

  /** For a kind that must be emptied before it goes: the object as its first delete leaves it. Otherwise null. */
  default @Nullable JsonObject startEmptying(JsonObject object, String now) {
    return null;
  }

  /** Whether something other than {@code metadata.finalizers} keeps the object. */
  default boolean isHeld(JsonObject object) {
    return false;
  }

  /** Renames and moves the fields of an object in another version of this resource. */
  default JsonObject convertFrom(JsonObject other) {
    return other;
  }
}
