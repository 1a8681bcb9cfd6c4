package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A run that has been made, from which others are bred. Each keeps its seed and its earlier faults, and so is the very
 * same run up to the injection point at which something new happens.
 */
final class Ancestor {
  /** How often an aimed fault is its kind's sharpest, and not a drawn one. */
  private static final double SHARPEST = 0.75;
  private static final Duration RECOVERY = Duration.ofSeconds(2);

  private final Plan plan;
  private final List<InjectionPoint> points;
  /** For each fault, the injection point at which it was due, or else the first after it struck. */
  private final Map<Fault, Integer> dueAt = new HashMap<>();

  Ancestor(Plan plan, Course course) {
    this.plan = plan;
    this.points = course.points();
    for (Fault fault : plan.faults()) {
      FaultDefinition definition = FaultDefinitions.of(fault.kind());
      int struck = course.fired().getOrDefault(fault, Integer.MAX_VALUE);
      dueAt.put(fault, fault.trigger().ordinal() == 0
          ? indexOf(1, point -> point.afterEvent() >= struck)
          : indexOf(fault.trigger().ordinal(),
              point -> point.afterSteps() >= fault.trigger().afterSteps() && definition.strikesAt(point)));
    }
  }

  /** Past the last point if there are not that many. */
  private int indexOf(int ordinal, Predicate<InjectionPoint> counts) {
    int left = ordinal;
    for (int index = 0; index < points.size(); index++) {
      if (counts.test(points.get(index)) && --left == 0) {
        return index;
      }
    }
    return points.size();
  }

  /** Counts a point among those since the latest step, from 1. */
  private int ordinalOf(int index, Predicate<InjectionPoint> counts) {
    int afterSteps = points.get(index).afterSteps();
    int ordinal = 0;
    for (int i = index; i >= 0 && points.get(i).afterSteps() == afterSteps; i--) {
      ordinal += counts.test(points.get(i)) ? 1 : 0;
    }
    return ordinal;
  }

  boolean wasStruck(int index, FaultKind kind) {
    return plan.faults().stream().anyMatch(fault -> fault.kind() == kind && dueAt(fault) == index);
  }

  /** Whether one more fault of a kind at that point would stay within what a good operator survives. */
  boolean hasRoom(int index, FaultKind kind) {
    return plan.faults().stream().filter(fault -> fault.kind() == kind && dueAt(fault) < index).count() < most(kind);
  }

  private int dueAt(Fault fault) {
    return dueAt.getOrDefault(fault, points.size());
  }

  private int most(FaultKind kind) {
    return FaultDefinitions.of(kind).frequency().mostIn(plan.plannedSteps().size());
  }

  Plan withFault(int index, FaultKind kind, Choices choices) {
    FaultDefinition definition = FaultDefinitions.of(kind);
    int afterSteps = points.get(index).afterSteps();
    Fault.Trigger trigger = new Fault.Trigger(afterSteps, ordinalOf(index, definition::strikesAt), Duration.ZERO);
    Fault drawn = definition.draw(afterSteps, choices).at(trigger);
    Fault fault = choices.chance(SHARPEST) ? definition.aimedAt(trigger).orElse(drawn) : drawn;
    Plan child = plan.withFaults(faultsAround(index, List.of(fault), choices));
    if (!hasStepAfter(index) || isWatchEvent(index) || choices.chance(0.5)) {
      return child;
    }
    // The fault then plays out undisturbed, and a later child can put the step anywhere in the recovery.
    return withNextGap(child, index, new Gap(nextStep(index).gap().longest().plus(RECOVERY), 0));
  }

  /** Whether a step is still to come after that point, and is one that may come sooner. */
  boolean hasStepAfter(int index) {
    int next = points.get(index).afterSteps();
    return next < plan.plannedSteps().size() && !plan.plannedSteps().get(next).gap().longest().isZero();
  }

  /** Takes the next step just ahead of the request at that point. */
  Plan withStepAhead(int index, Choices choices) {
    Gap gap = new Gap(nextStep(index).gap().longest(), ordinalOf(index, InjectionPoint::isRequest));
    return withNextGap(plan.withFaults(faultsAround(index, List.of(), choices)), index, gap);
  }

  private PlannedStep nextStep(int index) {
    return plan.plannedSteps().get(points.get(index).afterSteps());
  }

  private Plan withNextGap(Plan child, int index, Gap gap) {
    PlannedStep step = nextStep(index);
    return child.withStep(points.get(index).afterSteps(), new PlannedStep(step.step(), step.draws(), gap));
  }

  private boolean isWatchEvent(int index) {
    return points.get(index).sort() == InjectionPoint.Sort.WATCH_EVENT;
  }

  /**
   * Later faults may be what the new one needs, or may repair what it breaks, so half of all children keep them. A late
   * watch matters only through what happens meanwhile, and always keeps them.
   */
  private List<Fault> faultsAround(int index, List<Fault> added, Choices choices) {
    List<Fault> faults = new ArrayList<>(plan.faults().stream().filter(fault -> dueAt(fault) < index).toList());
    faults.addAll(added);
    if (isWatchEvent(index) || choices.chance(0.5)) {
      for (Fault later : plan.faults()) {
        if (dueAt(later) > index
            && faults.stream().filter(fault -> fault.kind() == later.kind()).count() < most(later.kind())) {
          faults.add(later);
        }
      }
    }
    return faults;
  }
}
