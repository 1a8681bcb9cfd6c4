package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.WorkloadRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A DaemonSet counts the changes to its template, in an annotation. */
final class DaemonSetStrategy extends PlainStrategy {
  private static final String COUNTER = "deprecated.daemonset.template.generation";

  DaemonSetStrategy() {
    super(WorkloadRules::daemonSet, Trait.GENERATION);
  }

  /** The real server adds the annotation as it decodes, so whoever leaves it out comes to own it. */
  static JsonObject defaults(JsonObject object) {
    return object.withPath(Json.of(Long.toString(count(object))), "metadata", "annotations", COUNTER);
  }

  @Override
  public JsonObject prepare(JsonObject object, @Nullable JsonObject old, WriteContext context) {
    long count = old == null
        ? Math.max(1, count(object))
        : count(old) + (Objects.equals(object.at("spec", "template"), old.at("spec", "template")) ? 0 : 1);
    return object.withPath(Json.of(Long.toString(count)), "metadata", "annotations", COUNTER);
  }

  private static long count(JsonObject object) {
    String text = object.object("metadata").object("annotations").text(COUNTER);
    return text.matches("[0-9]{1,18}") ? Long.parseLong(text) : 0;
  }
}
