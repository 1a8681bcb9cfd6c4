package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.List;

/** Something that the cluster's user does. Seeded gaps separate one step from the next. */
public sealed interface Step {
  Origin origin();

  /** Creates or updates objects, in order. */
  record Apply(List<Manifest> manifests, Origin origin) implements Step {}

  /** Waits until the cluster has settled. */
  record Settle(Origin origin) implements Step {}

  /** Sets an object's replica count. */
  record Scale(Target target, int replicas, Origin origin) implements Step {}

  /** Sends a JSON merge patch. */
  record Patch(Target target, JsonObject merge, Origin origin) implements Step {}

  /** Lets virtual time pass. */
  record Wait(Duration duration, Origin origin) implements Step {}

  /** Kills every controller process and starts it again. */
  record Restart(Origin origin) implements Step {}

  /** Deletes an object, as kubectl does by default. */
  record Delete(Target target, Origin origin) implements Step {}
}
