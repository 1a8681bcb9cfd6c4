package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;

/** A fault that strikes a watch as a change is about to be sent down it. It is over once its delay has passed. */
non-sealed interface WatchFault extends FaultDefinition {
  /** {@code watch} is such as "the Pod watch of shop-0". */
  String describe(Fault fault, String watch);

  Interference.Passage strike(Fault fault);

  /** To be overridden by a fault whose delay is long enough to pass for a settled cluster. */
  default Healing healing(Fault fault) {
    return Healing.BY_ITSELF;
  }

  @Override
  default boolean strikesAt(InjectionPoint point) {
    return point.sort() == InjectionPoint.Sort.WATCH_EVENT;
  }

  @Override
  default String needs() {
    return "a controller that is sent watch events";
  }
}
