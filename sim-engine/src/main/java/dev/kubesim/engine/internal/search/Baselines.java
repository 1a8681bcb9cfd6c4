package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.check.Baseline;
import dev.kubesim.engine.internal.check.Checkers;
import dev.kubesim.engine.internal.check.Comparison;
import dev.kubesim.engine.internal.check.EndState;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.RunOptions;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.SimulatorBug;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs with no faults, to compare others with. They depend on nothing but a plan's steps, so keeping them changes no
 * verdict. More are made only while a difference stands.
 */
final class Baselines {
  private static final List<Integer> TIERS = List.of(1, 3, 12);
  private static final int LINGERING = 3;
  private static final int MOST_KEPT = 32;
  private static final Gap NO_GAP = new Gap(Duration.ZERO, 0);

  private final Scenario scenario;
  private final HostFactory hosts;
  private final SequencedMap<List<PlannedStep>, Made> kept = new LinkedHashMap<>();

  private record Difference(Comparison comparison, Baseline baseline, Outcome.Broken violation) {
    /** The same difference in another end state, if that has it. */
    Optional<Outcome.Broken> in(EndState state) {
      return comparison.differences(state, baseline).stream().filter(it -> it.expected().equals(violation.expected()))
          .findFirst();
    }
  }

  /** The runs that have been made of some steps. */
  private static final class Made {
    final List<Outcome> outcomes = new ArrayList<>();
    final List<EndState> states = new ArrayList<>();
    @Nullable
    Set<EndState.Field> restless;
  }

  Baselines(Scenario scenario, HostFactory hosts) {
    this.scenario = scenario;
    this.hosts = hosts;
  }

  /** Says how a run that held should be judged again, if its end state is certainly wrong; and otherwise may advise. */
  Optional<RunOptions> compare(Run run, Plan plan, boolean faulted) {
    Notes notes = run.world().notes();
    EndState state = run.endState();
    List<Comparison> all = Checkers.comparisons(scenario, faulted, everyStepWaited(plan));
    List<Comparison> applying = all.stream().filter(comparison -> comparison.appliesTo(state)).toList();
    if (applying.isEmpty()) {
      return Optional.empty();
    }
    Optional<Difference> difference = Optional.empty();
    for (int size : TIERS) {
      Baseline baseline = baseline(notes, plan, size).orElse(null);
      if (baseline == null) {
        return Optional.empty();
      }
      difference = firstDifference(applying, state, baseline);
      if (difference.isEmpty()) {
        break;
      }
    }
    all.forEach(comparison -> comparison.noteJudged(state, notes));
    if (difference.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> advice = difference.get().comparison().asAdvice(difference.get().violation());
    advice.ifPresent(notes::advise);
    return advice.isPresent() ? Optional.empty() : Optional.of(RunOptions.USUAL.comparing(difference.get()::in));
  }

  private Optional<Difference> firstDifference(List<Comparison> comparisons, EndState state, Baseline baseline) {
    for (Comparison comparison : comparisons) {
      for (Outcome.Broken violation : comparison.differences(state, baseline)) {
        if (scenario.ignored().stream().noneMatch(check -> check.label().equals(violation.check()))) {
          return Optional.of(new Difference(comparison, baseline, violation));
        }
      }
    }
    return Optional.empty();
  }

  /** The first step need not wait if it only adds objects. */
  private boolean everyStepWaited(Plan plan) {
    boolean settled = false;
    boolean first = true;
    for (PlannedStep plannedStep : plan.plannedSteps()) {
      Step step = plannedStep.in(scenario);
      if (step instanceof Step.Direction) {
        return false;
      } else if (step instanceof Step.Request || step instanceof Step.Restart) {
        if (!settled && !(first
            && (step instanceof Step.Create || step instanceof Step.Apply || step instanceof Step.Install))) {
          return false;
        }
        settled = false;
        first = false;
      }
      settled |= step instanceof Step.Settle;
    }
    return true;
  }

  /** Empty if the first calm run, or the long one, does not hold. */
  private Optional<Baseline> baseline(Notes notes, Plan plan, int size) {
    List<PlannedStep> plannedSteps = plan.plannedSteps().stream()
        .map(plannedStep -> new PlannedStep(plannedStep.step(), plannedStep.draws(), NO_GAP)).toList();
    Made made = Objects.requireNonNullElseGet(kept.remove(plannedSteps), Made::new);
    kept.put(plannedSteps, made);
    if (kept.size() > MOST_KEPT) {
      kept.pollFirstEntry();
    }
    List<EndState> calm = new ArrayList<>();
    List<EndState> others = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      boolean isCalm = i <= LINGERING || i % 2 == 0;
      if (made.states.size() == i) {
        Run run = run(plannedSteps, i, isCalm, i == LINGERING ? RunOptions.Ending.LONG_WAIT : RunOptions.Ending.USUAL);
        made.outcomes.add(withoutWitness(run.outcome()));
        made.states.add(run.endState());
      }
      boolean needed = i == 0 || i == LINGERING;
      if (made.outcomes.get(i) instanceof Outcome.Held) {
        (isCalm && i != LINGERING ? calm : others).add(made.states.get(i));
      } else {
        warn(notes, made.outcomes.get(i), i, isCalm, needed);
        if (needed) {
          return Optional.empty();
        }
      }
    }
    if (size > 1 && made.restless == null) {
      made.restless = restless(plannedSteps, calm.getFirst());
    }
    return Optional.of(new Baseline(calm, others, size > 1 ? Objects.requireNonNull(made.restless) : Set.of()));
  }

  private Run run(List<PlannedStep> plannedSteps, int index, boolean calm, RunOptions.Ending ending) {
    return Run.execute(scenario, hosts, Planner.withoutFaults(scenario, plannedSteps, Planner.seedOfRun(-1, index)),
        RunOptions.baseline(index, calm, ending));
  }

  /** What one more reconcile changes. It is asked of a run with no faults, since it would repair what faults left. */
  private Set<EndState.Field> restless(List<PlannedStep> plannedSteps, EndState first) {
    Run again = run(plannedSteps, 0, true, RunOptions.Ending.EXTRA_RECONCILE);
    return first.differences(again.endState()).filter(field -> !again.restartedToReconcile() || field.isInStatus())
        .collect(Collectors.toSet());
  }

  /** A witness holds on to its whole run. */
  private static Outcome withoutWitness(Outcome outcome) {
    return outcome instanceof Outcome.Broken it
        ? new Outcome.Broken(it.check(), it.expected(), it.found(), "", it.atTheEnd(), Witness.NONE, it.hint())
        : outcome;
  }

  private static void warn(Notes notes, Outcome outcome, int index, boolean calm, boolean needed) {
    String what = switch (outcome) {
      case Outcome.Broken broken -> "broke \"" + broken.check() + "\": it expected " + broken.expected();
      case Outcome.Unknown unknown -> "was inconclusive: " + unknown.reason();
      case Outcome.Refused refused -> "could not take the step at " + refused.origin();
      case Outcome.Held _ -> throw new SimulatorBug("a run that held needs no warning");
    };
    if (needed || outcome instanceof Outcome.Broken) {
      notes.warn((needed ? "some runs were not compared with fault-free ones, because " : "") + "a run with no faults"
          + (calm ? " that settled before each step" : "")
          + (index == LINGERING ? " and went on for 20 minutes " : " ")
          + what);
    }
  }
}
