package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.ReplicaCount;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Finds an object's replica count: at the path that the scenario gives, or else that of its scale subresource. */
public final class ReplicaCounts {
  private ReplicaCounts() {}

  public static Optional<List<String>> path(WorldView world, ResourceType type) {
    return world.scenario().replicaCounts().stream()
        .filter(given -> world.server().findType(given.kind()).filter(type::sameResource).isPresent())
        .map(ReplicaCount::path).findFirst().or(() -> world.server().replicasPath(type));
  }

  public static OptionalLong of(JsonObject object, List<String> path) {
    return object.at(path.toArray(String[]::new)) instanceof Json.Int(long count)
        ? OptionalLong.of(count)
        : OptionalLong.empty();
  }
}
