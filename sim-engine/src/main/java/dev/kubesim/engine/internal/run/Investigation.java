package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.process.Errors;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.story.Narrator;
import dev.kubesim.engine.internal.story.Transcript;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Coverage;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Turns a run's outcome into a verdict. No failure is reported until a second run has given the same trace. */
public final class Investigation {
  private final Scenario scenario;
  private final List<Program> programs;

  public Investigation(Scenario scenario, List<Program> programs) {
    this.scenario = scenario;
    this.programs = programs;
  }

  public RunResult judge(Plan plan, boolean shrink) {
    try {
      World world = run(plan, false);
      Verdict verdict = switch (outcome(world)) {
        case Outcome.Held _ -> new Verdict.Held();
        case Outcome.Unknown(String reason, String details) -> new Verdict.Inconclusive(reason, details);
        case Outcome.Refused refused -> explainRefusal(plan, world, refused);
        case Outcome.Broken broken -> confirm(plan, world, broken, shrink);
      };
      String digest = verdict instanceof Verdict.Violated(var failure) ? failure.traceDigest() : world.trace().digest();
      return new RunResult(plan.seed(), verdict, digest, coverage(world));
    } catch (BadScenarioException e) {
      throw e;
    } catch (RuntimeException e) {
      return new RunResult(plan.seed(), new Verdict.Inconclusive("a bug in kubesim: " + e, Errors.stack(e)), "",
          Coverage.NONE);
    }
  }

  private World run(Plan plan, boolean findCallSites) {
    return Run.execute(scenario, programs, plan, findCallSites);
  }

  private static Outcome outcome(World world) {
    return world.outcome().orElseThrow();
  }

  private Verdict explainRefusal(Plan plan, World world, Outcome.Refused refused) {
    World calm = run(plan.withFaults(List.of()), false);
    if (!calm.mainFailure().isEmpty() && !coverage(calm).controllersActed()) {
      return idle(calm);
    }
    if (outcome(calm).equals(refused)) {
      throw new BadScenarioException(refused.origin(), refused.problem());
    }
    return new Verdict.Inconclusive("under faults, a step could not be taken: " + refused.origin() + ": "
        + refused.problem(), Transcript.faults(world));
  }

  private Verdict confirm(Plan plan, World first, Outcome.Broken broken, boolean shrink) {
    if (broken.atTheEnd() && !coverage(first).controllersActed()) {
      World calm = run(plan.withFaults(List.of()), false);
      if (!coverage(calm).controllersActed()) {
        return idle(calm);
      }
    }
    World second = run(plan, true);
    if (!second.trace().digest().equals(first.trace().digest())) {
      return nondeterministic(broken, first, second);
    }
    Plan smallest = shrink ? shrink(plan, first, broken.check()) : plan;
    if (!smallest.equals(plan)) {
      World once = run(smallest, false);
      second = run(smallest, true);
      if (!second.trace().digest().equals(once.trace().digest())) {
        return nondeterministic(broken, once, second);
      }
    }
    if (!(outcome(second) instanceof Outcome.Broken confirmed)) {
      return nondeterministic(broken, first, second);
    }
    return new Verdict.Violated(new Narrator(second, confirmed).failure(smallest, fired(first).size()));
  }

  /** Drops the faults that never fired, then each other one that the same check breaks without. */
  private Plan shrink(Plan plan, World failed, String check) {
    Plan fired = plan.withFaults(plan.faults().stream().filter(fired(failed)::contains).toList());
    Plan smallest = breaks(fired, check) ? fired : plan;
    for (int before = -1; before != smallest.faults().size();) {
      before = smallest.faults().size();
      for (Fault fault : smallest.faults().reversed()) {
        smallest = breaks(smallest.without(fault), check) ? smallest.without(fault) : smallest;
      }
    }
    return smallest;
  }

  private boolean breaks(Plan plan, String check) {
    return outcome(run(plan, false)) instanceof Outcome.Broken broken && broken.check().equals(check);
  }

  private static Verdict nondeterministic(Outcome.Broken broken, World one, World other) {
    return new Verdict.Inconclusive("\"" + broken.check() + "\" broke, but a second run of the same seed went"
        + " differently, so the controller depends on something that the simulation does not control, such as a file",
        Transcript.firstDifference(one, other));
  }

  /** The verdict on controllers that never reconciled or wrote. */
  public static Verdict idle(String details) {
    return new Verdict.Inconclusive("no controller did anything: none reconciled, and none changed an object", details);
  }

  private static Verdict idle(World world) {
    return idle(Transcript.idleness(world));
  }

  private static List<Fault> fired(World world) {
    return world.trace().entries().stream().map(Trace.Entry::event).filter(Event.Faulted.class::isInstance)
        .map(event -> ((Event.Faulted) event).fault()).toList();
  }

  private static Coverage coverage(World world) {
    SortedSet<FaultKind> fired = new TreeSet<>();
    long writes = 0;
    List<String> errors = new ArrayList<>();
    for (Trace.Entry entry : world.trace().entries()) {
      if (entry.event() instanceof Event.Faulted faulted) {
        fired.add(faulted.fault().kind());
      } else if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
        writes += served.revisions().stream().filter(revision -> !Kinds.isLease(revision.type())).count();
      } else if (entry.event() instanceof Event.ReconcileEnded end) {
        errors.add(end.error());
      }
    }
    SortedSet<String> advice = new TreeSet<>(world.advice());
    if (errors.size() > 1 && !errors.contains("")) {
      advice.add("every reconcile of a run failed, the first with " + errors.getFirst());
    }
    return new Coverage(world.reconciles(), writes, fired, world.judged(), advice, world.attempts());
  }
}
