package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Faults;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one worker has found: each finding is shrunk once, and later ones of its name take its verdict. */
final class Findings {
  private final List<String> accepted;
  private final Map<String, Verdict> explained = new HashMap<>();

  Findings(List<String> accepted) {
    this.accepted = accepted;
  }

  /** Such as {@code history:Service.metadata.labels}. */
  static String nameOf(String group) {
    return group.strip().replaceFirst(" (?=\\S+$)", ":");
  }

  boolean isAccepted(String group) {
    return accepted.stream().anyMatch(name -> Explored.covers(name, nameOf(group)));
  }

  Optional<Verdict> known(String group) {
    return isAccepted(group) || group.equals(Investigation.UNAVOIDABLE)
        ? Optional.of(new Verdict.Held())
        : Optional.ofNullable(explained.get(group));
  }

  void add(String group, Failure failure) {
    explained.put(group, new Verdict.Violated(failure.withoutRecording()));
  }

  /** Drops each variation that the failure does not need, the last first. */
  static Trial shrunk(Trial trial, Predicate<Trial> failsAlike) {
    Trial best = trial;
    if (!best.plan().faults().isEmpty() && failsAlike.test(best.withPlan(best.plan().withFaults(List.of())))) {
      best = best.withPlan(best.plan().withFaults(List.of()));
    }
    for (int i = best.variations().size() - 1; i >= 0; i--) {
      if (best.variations().get(i).droppable() && failsAlike.test(best.without(i))) {
        best = best.without(i);
      }
    }
    // Otherwise a replay that searched around this plan would add faults to it.
    return best.isOwn() || !best.plan().faults().isEmpty()
        ? best
        : new Trial(best.scenario().withFaults(new Faults(List.of(), true)), best.plan(), best.variations(),
            best.fields());
  }

  /** The variations that still have a step in the failure's plan, and then its faults. */
  static List<String> needs(Trial trial, Failure failure) {
    Set<String> names = new LinkedHashSet<>();
    for (int i = 0; i < trial.variations().size(); i++) {
      int first = trial.firstStepOf(i);
      int end = trial.firstStepOf(i + 1);
      if (failure.plan().plannedSteps().stream().anyMatch(it -> it.step() >= first && it.step() < end)) {
        trial.variations().get(i).kind().ifPresent(kind -> names.add(kind.label()));
      }
    }
    failure.plan().faults().forEach(fault -> names.add(fault.kind().label()));
    return List.copyOf(names);
  }
}
