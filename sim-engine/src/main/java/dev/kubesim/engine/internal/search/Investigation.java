package dev.kubesim.engine.internal.search;

import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.engine.internal.check.Symptoms;
import dev.kubesim.engine.internal.compare.Discrepancy;
import dev.kubesim.engine.internal.compare.Suspects;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.explain.Narrator;
import dev.kubesim.engine.internal.explain.Secrets;
import dev.kubesim.engine.internal.explain.Transcript;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.RunOptions;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.internal.text.Errors;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a run's outcome into a verdict. No failure is reported until a second run has given the same trace. */
public final class Investigation {
  /** The group of the failures that a library causes in any operator. */
  public static final String UNAVOIDABLE = "unavoidable";

  private static final int CALM_TRIES = 3;
  /** A run with a hot loop is a hundred times as long as another. Events, unlike time, count alike on every machine. */
  private static final int MOST_EVENTS_TO_SHRINK = 1_000_000;

  private final Scenario scenario;
  private final HostFactory hosts;
  private final Baselines baselines;
  private final FreshInstalls installs;
  private final SecretValues secretValues;
  private Onlooker onlooker = new Onlooker.Patient();

  public Investigation(Scenario scenario, HostFactory hosts) {
    this(scenario, hosts, new FreshInstalls(scenario, hosts));
  }

  /** Scenarios with one set-up can share {@code installs}. */
  public Investigation(Scenario scenario, HostFactory hosts, FreshInstalls installs) {
    this.installs = installs;
    this.scenario = scenario;
    this.hosts = hosts;
    this.baselines = new Baselines(scenario, hosts);
    this.secretValues = SecretValues.in(ScenarioFiles.toDocument(scenario));
  }

  public void watchedBy(Onlooker other) {
    onlooker = other;
  }

  /** A failure in one of the groups of {@code explained} takes that group's verdict, and is not looked into again. */
  public Attempt judge(Plan plan, boolean shrink, Map<String, Verdict> explained) {
    return judge(plan, shrink, group -> Optional.ofNullable(explained.get(group)));
  }

  /** A failure is not looked into at all, and takes the verdict that {@code verdicts} gives for its group. */
  public Attempt judge(Plan plan, Function<String, Verdict> verdicts) {
    return judge(plan, false, group -> Optional.of(verdicts.apply(group)));
  }

  private Attempt judge(Plan plan, boolean shrink, Function<String, Optional<Verdict>> explained) {
    try {
      Run run = compared(plan, false);
      World world = run.world();
      String group = groupOf(run);
      Verdict verdict = switch (run.outcome()) {
        case Outcome.Held _ -> new Verdict.Held();
        case Outcome.Unknown(String reason, String details) ->
          new Verdict.Inconclusive(reason, Stream.of(Symptoms.refusals(world), details, Transcript.faults(world))
              .filter(lines -> !lines.isEmpty()).collect(Collectors.joining("\n")));
        case Outcome.Refused refused -> explainRefusal(plan, world, refused);
        case Outcome.Broken broken ->
          explained.apply(group).orElseGet(() -> confirm(plan, run, broken, shrink));
      };
      Secrets secrets = new Secrets(world, secretValues);
      String digest = verdict instanceof Verdict.Violated(var failure) ? failure.traceDigest() : secrets.digest();
      Executed executed = run.executed();
      return new Attempt(secrets.maskAll(new RunResult(plan.seed(), verdict, digest, coverage(run, secrets))), group,
          Course.of(world.trace(), run.injectionPoints(), executed), secrets.alsoInScenario(), executed);
    } catch (BadScenarioException e) {
      throw e;
    } catch (RuntimeException e) {
      return new Attempt(new RunResult(plan.seed(), new Verdict.Inconclusive("a bug in kubesim: " + e, Errors.stack(e)),
          "", Observations.NONE), "", Course.NONE, Set.of(), Executed.NONE);
    }
  }

  public List<InjectionPoint> injectionPoints(Plan plan) {
    return Run.execute(scenario, hosts, plan, RunOptions.USUAL).injectionPoints();
  }

  /** Makes exactly one run, as far as an event. */
  public Snapshot look(Plan plan, int event) {
    return Run.execute(scenario, hosts, plan, RunOptions.USUAL.findingCallSites().stoppingAt(event)).snapshot();
  }

  private String masked(World world, String text) {
    return new Secrets(world, secretValues).mask(text);
  }

  /** The group of the failure that a plan leads to; empty if it leads to none. */
  public String groupOf(Plan plan) {
    return groupOf(compared(plan, false));
  }

  private static String groupOf(Run run) {
    if (run.outcome() instanceof Outcome.Broken broken && Narrator.isUnavoidable(run.world(), broken)) {
      return UNAVOIDABLE;
    }
    Discrepancy found = run.comparisons().broken().orElse(null);
    if (found != null) {
      return found.rule().label() + " " + found.subject();
    }
    return run.outcome() instanceof Outcome.Broken broken
        ? broken.check() + " " + broken.witness().kind()
        : "";
  }

  /** A run whose end state differs from those with no faults is made again, with the time to put that right. */
  private Run compared(Plan plan, boolean findCallSites) {
    UnaryOperator<RunOptions> finding = options -> findCallSites ? options.findingCallSites() : options;
    Run run = Run.execute(scenario, hosts, plan, finding.apply(RunOptions.USUAL));
    // A look that showed something came before whatever else ended the run, and must not be hidden by it.
    Suspects suspects = Suspects.among(run.comparisons().looks(), installs, run.world().notes());
    if (!suspects.looks().isEmpty()) {
      Run patient = Run.execute(scenario, hosts, plan, finding.apply(RunOptions.USUAL.suspecting(suspects)));
      if (patient.comparisons().broken().isPresent()
          || (patient.outcome() instanceof Outcome.Broken && !(run.outcome() instanceof Outcome.Broken))) {
        return patient;
      }
      patient.world().notes().advice().forEach(run.world().notes()::advise);
    }
    List<Fault> fired = fired(run.world());
    if (!(run.outcome() instanceof Outcome.Held)
        || fired.stream().anyMatch(it -> FaultDefinitions.of(it.kind()).changesTheCluster())
        || scenario.controllers().stream().allMatch(it -> it.program() instanceof Controller.Builtin)) {
      return run;
    }
    return baselines.compare(run, plan, !fired.isEmpty())
        .map(options -> Run.execute(scenario, hosts, plan, finding.apply(options))).orElse(run);
  }

  private World withoutFaults(Plan plan) {
    return Run.execute(scenario, hosts, plan.withFaults(List.of()), RunOptions.USUAL).world();
  }

  private Verdict explainRefusal(Plan plan, World world, Outcome.Refused refused) {
    World calm = withoutFaults(plan);
    Miss worst = Miss.worst(calm.notes().misses().values());
    if (worst.weight() == Miss.Weight.CONTROLLER_NEVER_WORKED && !controllersActed(calm)) {
      return new Verdict.Inconclusive(worst.what(), worst.details());
    }
    if (calm.ending().outcome().equals(Optional.of(refused))) {
      throw new BadScenarioException(refused.origin(), masked(calm, refused.problem()));
    }
    return new Verdict.Inconclusive(
        "under faults, a step could not be taken: " + refused.origin() + ": " + refused.problem(),
        Transcript.faults(world));
  }

  private Verdict confirm(Plan plan, Run first, Outcome.Broken broken, boolean shrink) {
    // Such steps judge whether a resource is served, and a resource may then fail from first to last.
    boolean mustWork = scenario.steps().stream().noneMatch(Step.Comparison.class::isInstance);
    Miss worst = broken.atTheEnd() && mustWork ? worstWithoutFaults(plan, first.world()) : Miss.NONE;
    if (worst.weight().compareTo(Miss.Weight.NOTHING_HAPPENED) >= 0) {
      return new Verdict.Inconclusive(worst.what(), worst.details());
    }
    Run once = first;
    Run second = compared(plan, true);
    Plan smallest = shrink && areAlike(once, second) ? shrink(plan, first, broken) : plan;
    if (!smallest.equals(plan)) {
      once = compared(smallest, false);
      second = compared(smallest, true);
    }
    if (!areAlike(once, second) || !(second.outcome() instanceof Outcome.Broken confirmed)) {
      return nondeterministic(broken, once.world(), second.world());
    }
    onlooker.explaining(true);
    try {
      return new Verdict.Violated(
          new Narrator(second.world(), confirmed).failure(smallest, fired(first.world()).size()));
    } finally {
      onlooker.explaining(false);
    }
  }

  /** A controller that failed throughout a run may yet work when nothing is in its way, and then it has a bug. */
  private Miss worstWithoutFaults(Plan plan, World failed) {
    Map<String, Miss> misses = new TreeMap<>(missesOf(failed));
    for (int i = 0; i < CALM_TRIES
        && Miss.worst(misses.values()).weight().compareTo(Miss.Weight.NOTHING_HAPPENED) >= 0; i++) {
      Plan calm = new Plan(Planner.seedOfRun(plan.seed(), i), plan.plannedSteps(), List.of());
      missesOf(Run.execute(scenario, hosts, calm, RunOptions.baseline(0, true, RunOptions.Ending.USUAL)).world())
          .forEach((name, miss) -> misses.merge(name, miss, Miss::and));
    }
    return Miss.worst(misses.values());
  }

  private static SortedMap<String, Miss> missesOf(World world) {
    SortedMap<String, Miss> misses = new TreeMap<>(world.notes().misses());
    misses.put("activity", controllersActed(world)
        ? Miss.NONE
        : new Miss(Miss.Weight.NOTHING_HAPPENED,
            "no controller did anything: none reconciled, and none changed an object", Symptoms.idleness(world)));
    return misses;
  }

  private static boolean areAlike(Run one, Run other) {
    return one.world().trace().digest().equals(other.world().trace().digest());
  }

  private Plan shrink(Plan plan, Run failed, Outcome.Broken broken) {
    onlooker.confirmed(new Secrets(failed.world(), secretValues)
        .maskAll(new Sighting(broken.check(), broken.expected(), broken.found())));
    boolean acted = controllersActed(failed.world());
    String group = groupOf(failed);
    AtomicLong events = new AtomicLong();
    return new Shrinker(scenario, broken, plan, candidate -> {
      if (events.get() > MOST_EVENTS_TO_SHRINK || !onlooker.stillWaits()) {
        return Optional.empty();
      }
      Run run =
          broken.atTheEnd() ? compared(candidate, false) : Run.execute(scenario, hosts, candidate, RunOptions.USUAL);
      events.addAndGet(run.world().trace().entries().size());
      // Otherwise a plan in which nothing happens at all would be the simplest.
      boolean failsAlike = groupOf(run).equals(group) && controllersActed(run.world()) == acted;
      return failsAlike ? Optional.of(fired(run.world())) : Optional.empty();
    }).shrink(fired(failed.world()));
  }

  private static Verdict nondeterministic(Outcome.Broken broken, World one, World other) {
    return new Verdict.Inconclusive("\"" + broken.check() + "\" broke, but a second run of the same seed went"
        + " differently, so the controller depends on something that the simulation does not control, such as a file",
        Transcript.firstDifference(one, other));
  }

  private static List<Fault> fired(World world) {
    return world.trace().entries().stream().map(Trace.Entry::event).filter(Event.Faulted.class::isInstance)
        .map(event -> ((Event.Faulted) event).fault()).distinct().toList();
  }

  private static boolean controllersActed(World world) {
    return world.reconciles().count() > 0 || writes(world) > 0;
  }

  private static long writes(World world) {
    long writes = 0;
    for (Trace.Entry entry : world.trace().entries()) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
        writes += served.revisions().stream().filter(revision -> !Kinds.isLease(revision.type())).count();
      } else if (entry.event() instanceof Event.Reviewed review && review.server().isPresent()
          && review.outcome().sort() != WebhookOutcome.Sort.FAILED) {
        writes++;
      }
    }
    return writes;
  }

  private static Observations coverage(Run run, Secrets secrets) {
    World world = run.world();
    SortedSet<String> advice = new TreeSet<>(world.notes().advice().stream().map(secrets::mask).toList());
    SortedSet<String> warnings = new TreeSet<>(world.notes().warnings().stream().map(secrets::mask).toList());
    SortedMap<String, Miss> misses = missesOf(world);
    misses.replaceAll((_, miss) -> new Miss(miss.weight(), secrets.mask(miss.what()), secrets.mask(miss.details())));
    return new Observations(world.reconciles().count(), writes(world),
        new TreeSet<>(fired(world).stream().map(Fault::kind).toList()), world.notes().judged(), advice, warnings,
        misses,
        run.health(), Explored.NONE);
  }
}
