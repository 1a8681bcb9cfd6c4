package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds the fields that a check names against the schema. One that the schema lacks is always absent. */
final class KnownFields {
  private KnownFields() {}

  /** The first field on these paths that the kind cannot have, in words. */
  static Optional<String> firstUnknown(ApiServer server, ResourceType type, List<List<String>> paths) {
    for (List<String> path : paths) {
      for (int depth = 0; depth < path.size(); depth++) {
        Optional<Set<String>> allowed = server.fieldsAt(type, path.subList(0, depth));
        if (allowed.isPresent() && !allowed.get().contains(path.get(depth))) {
          return Optional.of("the schema of " + type.kind() + " " + type.apiVersion() + " has no field "
              + String.join(".", path.subList(0, depth + 1)) + Nearest.named(path.get(depth), allowed.get().stream()));
        }
      }
    }
    return Optional.empty();
  }

  /** The paths of all fields of a partial object. */
  static List<List<String>> pathsOf(JsonObject partial) {
    List<List<String>> paths = new ArrayList<>();
    collect(List.of(), partial, paths);
    return paths;
  }

  private static void collect(List<String> path, Json value, List<List<String>> paths) {
    if (value instanceof JsonObject object && !object.isEmpty()) {
      object.fields()
          .forEach((name, field) -> collect(Stream.concat(path.stream(), Stream.of(name)).toList(), field, paths));
    } else if (value instanceof JsonArray list && !list.isEmpty()) {
      list.items().forEach(item -> collect(path, item, paths));
    } else {
      paths.add(path);
    }
  }
}
