package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.model.Managers;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Names each place where the owners of a field may not be those on a real server. Only an apply can tell. */
final class OwnershipGaps {
  private static final String OTHERWISE = "; an apply may conflict, or remove a field, otherwise than on a real server";
  private static final Set<String> TOPOLOGY =
      Set.of("x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-map-type");

  private final Consumer<String> warn;
  private final Map<String, JsonObject> definitions = new HashMap<>();
  /** The objects of built-in kinds that have been applied. */
  private final Set<Applied> applied = new HashSet<>();

  private record Applied(String plural, ObjectKey key) {}

  OwnershipGaps(Consumer<String> warn) {
    this.warn = warn;
  }

  boolean isCustom(ResourceType type) {
    return type.group().contains(".") && definitions.containsKey(definitionName(type));
  }

  private static String definitionName(ResourceType type) {
    return type.plural() + "." + type.group();
  }

  void written(Revision revision) {
    JsonObject object = revision.after();
    if (object == null) {
      return;
    }
    if (revision.type().plural().equals("customresourcedefinitions")) {
      defined(object);
      return;
    }
    Managers possible = Managers.atMost(object);
    if (!possible.haveApplier()) {
      return;
    }
    if (!isCustom(revision.type())) {
      applied.add(new Applied(revision.type().plural(), ObjectKey.of(object)));
    }
    Managers managers = possible.apiVersions().size() > 1 ? Managers.of(object) : possible;
    List<String> versions = managers.apiVersions();
    if (managers.haveApplier() && versions.size() > 1 && !haveTheSameFields(revision.type(), versions)) {
      warn.accept("a " + object.text("kind") + " has field managers in several versions, and kubesim does not translate"
          + " their fields" + OTHERWISE);
    }
  }

  /** Without a webhook, the served versions of a CRD have. */
  private boolean haveTheSameFields(ResourceType type, List<String> apiVersions) {
    JsonObject spec = definitions.getOrDefault(definitionName(type), JsonObject.EMPTY).object("spec");
    return !spec.object("conversion").text("strategy").equals("Webhook")
        && spec.array("versions").objects().stream().filter(version -> version.flag("served"))
            .map(version -> type.group() + "/" + version.text("name")).toList().containsAll(apiVersions);
  }

  private void defined(JsonObject definition) {
    JsonObject earlier = definitions.put(Metadata.name(definition), definition);
    if (earlier == null || earlier.object("spec").equals(definition.object("spec"))) {
      return;
    }
    Map<String, JsonObject> before = topologyOf(earlier);
    Map<String, JsonObject> after = topologyOf(definition);
    if (after.keySet().stream()
        .anyMatch(path -> before.containsKey(path) && !before.get(path).equals(after.get(path)))) {
      warn.accept("the CRD " + Metadata.name(definition) + " changed the type of a list or a map, and kubesim keeps"
          + " the owners of its parts as they were" + OTHERWISE);
    }
  }

  private static Map<String, JsonObject> topologyOf(JsonObject definition) {
    Map<String, JsonObject> found = new TreeMap<>();
    for (JsonObject version : definition.object("spec").array("versions").objects()) {
      collect(version.text("name"), version.object("schema"), found);
    }
    return found;
  }

  private static void collect(String path, JsonObject schema, Map<String, JsonObject> found) {
    found.put(path, schema.map((key, value) -> TOPOLOGY.contains(key) ? value : null));
    for (int i = 0; i < schema.size(); i++) {
      if (schema.valueAt(i) instanceof JsonObject inner) {
        collect(path + "/" + schema.nameAt(i), inner, found);
      }
    }
  }

  /** A controller under test has replaced an object with this one. */
  void replaced(RequestTarget target, Body body) {
    if (!applied.contains(new Applied(target.plural(), new ObjectKey(target.namespace(), target.name())))) {
      return;
    }
    try {
      if (target.subresource().isEmpty() && hasEmptyListInAList(body.json(), false)) {
        warn.accept("a controller updates " + target.plural() + " that were applied, and sends an empty list inside"
            + " another, which a real server may take for a change" + OTHERWISE);
      }
    } catch (MalformedJsonException protobuf) {
      // That has no empty lists.
    }
  }

  private static boolean hasEmptyListInAList(Json value, boolean inAList) {
    return switch (value) {
      case JsonArray list ->
        list.isEmpty() ? inAList : list.items().stream().anyMatch(item -> hasEmptyListInAList(item, true));
      case JsonObject object -> object.fields().values().stream().anyMatch(it -> hasEmptyListInAList(it, inAList));
      default -> false;
    };
  }
}
