package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.plan.Fault;
import java.util.Optional;

/** A fault that gets in just ahead of a controller's update or patch, which then lands as usual. */
non-sealed interface RivalFault extends FaultDefinition {
  /** Empty if it finds nothing to strike. */
  Optional<Strike> strike(Fault fault, RequestTarget target, FaultContext context);

  @Override
  default boolean strikesAt(InjectionPoint point) {
    return point.sort() == InjectionPoint.Sort.EDIT;
  }

  /** An edit with no resourceVersion lands whatever a rival has done. */
  @Override
  default boolean isWorthAiming(Sequel sequel) {
    return sequel.conditional();
  }

  @Override
  default String needs() {
    return "a controller that updates or patches an object";
  }
}
