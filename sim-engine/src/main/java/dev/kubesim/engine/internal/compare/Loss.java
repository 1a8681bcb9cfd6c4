package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;

/** An object of the scenario's, as it was asked for, that has gone though no step deleted it. */
public record Loss(ResourceId id, JsonObject object) {
  /** {@code earlier} are fresh installs of what was asked for before. Empty if it may be meant. */
  Optional<Discrepancy> judge(ResourceId target, ClusterState actual, List<ClusterState> earlier) {
    for (ClusterState before : earlier) {
      ResourceState resource = before.resource(target).orElse(null);
      if (resource == null) {
        continue;
      }
      if (actual.resource(target).isEmpty() && before.resource(id).isPresent() && isInputOf(resource)) {
        return Optional.of(found(Discrepancy.Rule.HISTORY, "to outlive " + target).excused(Excuses.ofLoss(resource)));
      }
      if (isUnmarked() && before.resource(id).isEmpty() && before.children().values().stream()
          .anyMatch(child -> child.isOwnedBy(target) && ResourceId.of(child.type(), child.object()).is(id))) {
        return Optional.of(found(Discrepancy.Rule.ISOLATION, "to be left alone, since it is no child of " + target));
      }
    }
    return Optional.empty();
  }

  private boolean isInputOf(ResourceState resource) {
    return id.type().kind().matches("Secret|ConfigMap|PersistentVolumeClaim")
        && FlatFields.of("spec", resource.object()).containsValue(id.key().name());
  }

  private boolean isUnmarked() {
    JsonObject metadata = object.object("metadata");
    return !metadata.has("labels") && !metadata.has("annotations");
  }

  private Discrepancy found(Discrepancy.Rule rule, String expected) {
    return new Discrepancy(rule, id.type(), object, "", id.type().kind() + ".deleted",
        id + ", which the scenario made, " + expected, "it was deleted", "");
  }
}
