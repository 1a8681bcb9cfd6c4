package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Child;
import dev.kubesim.engine.internal.compare.FlatFields;
import dev.kubesim.engine.internal.compare.ResourceId;
import dev.kubesim.engine.scenario.Target;

/** One of a scenario's objects, with its namespace written out. */
record Resource(ResourceType type, JsonObject object) {
  String name() {
    return Metadata.name(object);
  }

  String namespace() {
    return Metadata.namespace(object);
  }

  JsonObject spec() {
    return object.object("spec");
  }

  ResourceId id() {
    return ResourceId.of(type, object);
  }

  /** Its kind as a step names it, in the version of its manifest. */
  String kind() {
    return type.group().isEmpty() ? type.plural() : type.plural() + "." + type.version() + "." + type.group();
  }

  Target target() {
    return new Target.Named(kind(), name(), type.namespaced() ? namespace() : "default");
  }

  Resource named(String other) {
    return new Resource(type, object.withPath(Json.of(other), "metadata", "name"));
  }

  Resource in(String other) {
    return type.namespaced() ? new Resource(type, object.withPath(Json.of(other), "metadata", "namespace")) : this;
  }

  Resource withSpec(JsonObject other) {
    return new Resource(type, object.with("spec", other));
  }

  boolean hasData() {
    return object.has("data") || object.has("stringData");
  }

  /** Whether a value anywhere in its spec is this name. */
  boolean names(String other) {
    return FlatFields.of("spec", object).containsValue(other);
  }

  static Resource of(Child child) {
    return new Resource(child.type(), child.object());
  }
}
