package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.math.RoundingMode;

/**
 * How far a rollout may stray from the wanted count.
 *
 * @param most how many Pods the ReplicaSets may ask for in all
 * @param leastAvailable how many must stay available
 */
record RolloutLimits(long wanted, long most, long leastAvailable) {
  static RolloutLimits of(JsonObject deployment) {
    long wanted = WorkloadSpecs.replicas(deployment);
    if (recreates(deployment)) {
      return new RolloutLimits(wanted, wanted, wanted);
    }
    JsonObject rolling = deployment.object("spec").object("strategy").object("rollingUpdate");
    long surge = WorkloadSpecs.resolve(rolling.get("maxSurge"), wanted, RoundingMode.UP);
    long unavailable = WorkloadSpecs.resolve(rolling.get("maxUnavailable"), wanted, RoundingMode.DOWN);
    // Rounding can bring both to zero, and then nothing could move.
    long spare = surge == 0 && unavailable == 0 ? 1 : unavailable;
    return new RolloutLimits(wanted, wanted + surge, Math.max(0, wanted - spare));
  }

  static boolean recreates(JsonObject deployment) {
    return deployment.object("spec").object("strategy").text("type").equals("Recreate");
  }
}
