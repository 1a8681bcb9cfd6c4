package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;

/**
 * What a user has asked of a cluster, beyond its set-up. Equal ones make equal fresh installs.
 *
 * @param removed objects of the set-up that have been deleted
 * @param changed objects of the set-up, as they now are
 * @param created the others, in order
 */
public record Install(List<ResourceId> removed, List<JsonObject> changed, List<JsonObject> created) {
  /** Runs installs with no faults. Each {@code sample} has another seed, clock and resourceVersions. */
  public interface Runner {
    /** Empty if that run did not come to rest, or broke a check. */
    Optional<ClusterState> stateOf(Install install, int sample);
  }
}
