package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.rules.EventRules;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The core group and {@code events.k8s.io} serve the same Events, under different names for some fields. */
final class EventStrategy extends PlainStrategy {
  private static final List<String> CORE_NAMES =
      List.of("involvedObject", "message", "reportingComponent", "source", "firstTimestamp", "lastTimestamp", "count");
  private static final List<String> NEW_NAMES = List.of("regarding", "note", "reportingController", "deprecatedSource",
      "deprecatedFirstTimestamp", "deprecatedLastTimestamp", "deprecatedCount");

  private final boolean core;
  private final Map<String, String> selectable = new HashMap<>(byPath("reason", "type"));

  EventStrategy(boolean core) {
    super(core ? EventRules::core : EventRules::strict, Trait.CREATE_ON_UPDATE, Trait.NO_PROPAGATION);
    this.core = core;
    List<String> names = core ? CORE_NAMES : NEW_NAMES;
    for (String part : List.of("kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath")) {
      selectable.putAll(byPath(names.get(0) + "." + part));
    }
    selectable.putAll(byPath(names.get(2)));
    if (core) {
      selectable.put("source", "source.component|reportingComponent");
    }
  }

  @Override
  public List<String> checkName(String name) {
    return core ? NameRules.pathSegment(name) : NameRules.dnsSubdomain(name);
  }

  @Override
  public Map<String, String> selectableFields() {
    return selectable;
  }

  @Override
  public JsonObject convertFrom(JsonObject other) {
    List<String> from = core ? NEW_NAMES : CORE_NAMES;
    List<String> to = core ? CORE_NAMES : NEW_NAMES;
    JsonObject.Builder renamed = JsonObject.builder();
    other.fields()
        .forEach((name, value) -> renamed.put(from.contains(name) ? to.get(from.indexOf(name)) : name, value));
    return renamed.build();
  }
}
