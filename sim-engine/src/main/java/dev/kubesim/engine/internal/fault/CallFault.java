package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;

/** A fault that decides what becomes of one call of a fake or a service, and is over when that is. */
non-sealed interface CallFault extends FaultDefinition {
  /** {@code call} is such as "shop-0's call of Buckets.create". */
  String describe(Fault fault, String call);

  /** {@code otherwise} is what other faults have made of the call so far. */
  Interference.CallFate strike(Fault fault, Interference.CallFate otherwise);

  @Override
  default boolean strikesAt(InjectionPoint point) {
    return point.sort() == InjectionPoint.Sort.CALL;
  }

  @Override
  default String needs() {
    return "a controller that calls a fake or a service";
  }
}
