package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.plan.Fault;
import java.util.Optional;

/** A fault that strikes the API server or an object in it, just after a request or a call has landed, or at a time. */
non-sealed interface ClusterFault extends FaultDefinition {
  /** Empty if it finds nothing to strike. */
  Optional<Strike> strike(Fault fault, FaultContext context);

  @Override
  boolean changesTheCluster();

  @Override
  default boolean strikesAt(InjectionPoint point) {
    return point.sort() != InjectionPoint.Sort.WATCH_EVENT;
  }

  @Override
  default boolean isWorthAiming(Sequel sequel) {
    return sequel.wrote();
  }
}
