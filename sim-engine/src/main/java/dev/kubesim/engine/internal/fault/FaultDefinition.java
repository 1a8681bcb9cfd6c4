package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Optional;

/**
 * All that the engine knows of one kind of fault: how it is drawn, aimed and shrunk, and where it can strike. The
 * interface that a definition implements says what it strikes, and adds its effect and its wording.
 *
 * <p>Each run has definitions of its own, so one may keep in its fields what its earlier strikes did.
 */
public sealed interface FaultDefinition
    permits WatchFault, RequestFault, RivalFault, CallFault, ProcessFault, ClusterFault {
  /** Draws one fault that follows this many steps. */
  Fault draw(int afterSteps, Choices choices);

  /** Whether its trigger counts this moment of a run. */
  boolean strikesAt(InjectionPoint point);

  /** What a run must have for it to fire, such as "a controller that writes". */
  String needs();

  /** The one fault to try at an injection point of an earlier run, or none if random plans serve as well. */
  Optional<Fault> aimedAt(Fault.Trigger trigger);

  /** False where it could do nothing that it does not do as well at another point. */
  default boolean isWorthAiming(Sequel sequel) {
    return true;
  }

  /** What shrinking tries in this fault's place, the mildest first. */
  List<Fault> milder(Fault fault);

  /** The one fault to try at the very moment that a step is taken, counted from 1. */
  default Optional<Fault> aimedAtStep(int step) {
    return Optional.empty();
  }

  default Frequency frequency() {
    return Frequency.inARun(2);
  }

  /** Whether it changes what the controllers are asked to do, so that they may rightly end somewhere else. */
  default boolean changesTheCluster() {
    return false;
  }
}
