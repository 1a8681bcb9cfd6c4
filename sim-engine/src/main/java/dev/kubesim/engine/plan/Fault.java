package dev.kubesim.engine.plan;

import dev.kubesim.engine.scenario.FaultKind;
import java.io.Serializable;
import java.time.Duration;

/** One planned fault. It fires only if the run reaches its trigger. */
public sealed interface Fault extends Serializable {
  /** The name under which a scenario allows it. */
  FaultKind kind();

  /** When it strikes. */
  Trigger trigger();

  /** How long it lasts, if it has a length of its own. */
  default Duration duration() {
    return Duration.ZERO;
  }

  /** Picks among the processes or objects that it could strike, where its trigger does not say. */
  default int victim() {
    return 0;
  }

  /** The same fault, with another trigger. */
  default Fault at(Trigger other) {
    return switch (this) {
      case WatchDelay delay -> new WatchDelay(other, delay.duration());
      case Conflict _ -> new Conflict(other);
      case Crash crash -> new Crash(other, crash.moment(), crash.victim(), crash.downtime());
      case Failover failover ->
        new Failover(other, failover.moment(), failover.cutOff(), failover.racesBack(), failover.downtime());
      case Disruption disruption ->
        new Disruption(disruption.kind(), other, disruption.victim(), disruption.duration());
    };
  }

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
   * @param racesBack whether a killed leader starts again at the moment that a rival claims its Lease
   * @param downtime how long past the end of its Lease a killed leader stays down
   */
  record Failover(Trigger trigger, Moment moment, boolean cutOff, boolean racesBack,
      Duration downtime) implements Fault {
    @Override
    public FaultKind kind() {
      return FaultKind.FAILOVER;
    }
  }

  /** Any fault outside the default mix. */
  record Disruption(FaultKind kind, Trigger trigger, int victim, Duration duration) implements Fault {
    public Disruption {
      if (kind.mix() == FaultKind.Mix.DEFAULT) {
        throw new IllegalArgumentException(kind.label() + " has a record of its own");
      }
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
