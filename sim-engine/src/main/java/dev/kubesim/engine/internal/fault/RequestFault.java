package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;

/** A fault that decides what becomes of one request, and is over when that is. */
non-sealed interface RequestFault extends FaultDefinition {
  /** {@code request} is such as "shop-0's request to create Pod a". */
  String describe(Fault fault, String request);

  Interference.Fate strike(Fault fault);

  /** To be overridden by a fault whose delay is long enough to pass for a settled cluster. */
  default Healing healing(Fault fault) {
    return Healing.BY_ITSELF;
  }
}
