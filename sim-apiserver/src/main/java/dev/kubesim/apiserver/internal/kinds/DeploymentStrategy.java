package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.rules.WorkloadRules;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Objects;

/** A Deployment passes its annotations on to its ReplicaSets, so they count as part of its spec. */
final class DeploymentStrategy extends PlainStrategy {
  private static final FieldSet NOT_STATUS = FieldSet.of("spec", "metadata.labels");

  DeploymentStrategy() {
    super(WorkloadRules::deployment, Trait.GENERATION);
  }

  @Override
  public boolean movesGeneration(JsonObject object, JsonObject old) {
    return super.movesGeneration(object, old)
        || !Objects.equals(object.at("metadata", "annotations"), old.at("metadata", "annotations"));
  }

  @Override
  public JsonObject prepareSubresource(String subresource, JsonObject object, JsonObject old) {
    return super.prepareSubresource(subresource, object, old).with("metadata",
        object.object("metadata").withOptional("labels", old.at("metadata", "labels")));
  }

  @Override
  public FieldSet unownedThrough(String subresource) {
    return NOT_STATUS;
  }
}
