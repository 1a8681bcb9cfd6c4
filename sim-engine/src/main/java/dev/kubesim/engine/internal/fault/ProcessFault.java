package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;

/** A fault that strikes a controller's process, at one of its requests or calls, or else at a time. */
non-sealed interface ProcessFault extends FaultDefinition {
  /**
   * A process that is running, and suffers from no other fault.
   *
   * @param sent what it is struck at, such as "request to create Pod a"; empty unless that has yet to land
   * @param when the moment as the end of a sentence, such as " before it sees the reply"; may be empty
   */
  record Victim(Replica replica, Instance instance, String sent, String when) {
    Actor actor() {
      return instance.actor();
    }

    String name() {
      return actor().name();
    }
  }

  Strike strike(Fault fault, Victim victim, FaultContext context);

  default Fault.Moment moment(Fault fault) {
    return Fault.Moment.BEFORE_REPLY;
  }

  /** What becomes of a request whose sender is struck before it lands. */
  default Interference.Fate fateOfRequest(Fault fault) {
    return new Interference.Fate.Vanishes();
  }

  default boolean strikesOnlyLeaders() {
    return false;
  }

  @Override
  default boolean strikesAt(InjectionPoint point) {
    return point.sort() != InjectionPoint.Sort.WATCH_EVENT && (point.leading() || !strikesOnlyLeaders());
  }

  /** After a request that changed nothing, the cluster is as it was after the one before. */
  @Override
  default boolean isWorthAiming(Sequel sequel) {
    return sequel.wrote();
  }

  @Override
  default String needs() {
    return "a controller that is running";
  }
}
