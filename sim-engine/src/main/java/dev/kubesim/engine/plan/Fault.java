package dev.kubesim.engine.plan;

import dev.kubesim.engine.scenario.FaultKind;
import java.io.Serializable;
import java.time.Duration;

/** One planned fault. It fires only if the run reaches its trigger. */
public sealed interface Fault extends Serializable {
  FaultKind kind();

  Trigger trigger();

  /**
   * When a fault fires.
   *
   * @param afterSteps counting starts once this many steps have been taken
   * @param ordinal which of the events that the fault can strike at, from 1; 0 to go by {@code delay} instead
   */
  record Trigger(int afterSteps, int ordinal, Duration delay) implements Serializable {}

  /** Holds a watch event back, and with it all later ones on that stream. */
  record WatchDelay(Trigger trigger, Duration duration) implements Fault {
    @Override
    public FaultKind kind() {
      return FaultKind.WATCH_DELAY;
    }
  }

  /** A rival changes an object just before a controller's update or patch of it lands. */
  record Conflict(Trigger trigger) implements Fault {
    @Override
    public FaultKind kind() {
      return FaultKind.CONFLICT;
    }
  }

  /**
   * Kills a process.
   *
   * @param victim picks among the live processes when the trigger is a delay
   */
  record Crash(Trigger trigger, Moment moment, int victim, Duration downtime) implements Fault {
    @Override
    public FaultKind kind() {
      return FaultKind.CRASH;
    }
  }

  /**
   * Takes the leader away.
   *
   * @param cutOff whether it lives on with no network, or is killed
   * @param downtime how long past the end of its Lease a killed leader stays down
   */
  record Failover(Trigger trigger, Moment moment, boolean cutOff, Duration downtime) implements Fault {
    @Override
    public FaultKind kind() {
      return FaultKind.FAILOVER;
    }
  }

  /** Where in a request a process is struck. */
  enum Moment {
    /** The request never lands. */
    BEFORE_REQUEST,
    /** The request lands, and its reply is never seen. */
    BEFORE_REPLY,
    /** The process acts on the reply, and what it sends next may or may not land. */
    AFTER_REPLY
  }
}
