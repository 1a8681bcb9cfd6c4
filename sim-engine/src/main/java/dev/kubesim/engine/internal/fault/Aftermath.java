package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.trace.Actor;
import java.time.Duration;
import java.util.Optional;

/** Implemented by a definition whose strikes go on to affect later traffic. It hears of all that a run has. */
interface Aftermath {
  /** What becomes of a request that no fault has struck, unless that is the usual. */
  default Optional<Interference.Fate> fateOf(Actor actor, ApiRequest request, RequestTarget target,
      FaultContext context) {
    return Optional.empty();
  }

  /** A request has found the API server away. */
  default void turnedAway(Actor actor, RequestTarget target, FaultContext context) {}

  /** How late a watch event that is sent to this process now will be. */
  default Duration lagOf(Actor actor, FaultContext context) {
    return Duration.ZERO;
  }

  /** See {@link Interference#holdsLeaseRequest}. */
  default boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing) {
    return false;
  }

  default void stored(Revision revision, FaultContext context) {}

  /** Whether the scenario's next step must wait. */
  default boolean holdsSteps() {
    return false;
  }
}
