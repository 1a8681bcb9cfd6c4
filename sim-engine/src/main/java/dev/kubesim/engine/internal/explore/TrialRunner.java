package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.explain.Narrator;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.search.Attempt;
import dev.kubesim.engine.internal.search.Course;
import dev.kubesim.engine.internal.search.FreshInstalls;
import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.internal.search.Onlooker;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Explored;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the runs of one exploration, inside a worker. */
public final class TrialRunner implements Probes {
  /** Runs are handed out, and shared among shards, this many at a time. */
  public static final int BLOCK = 8;

  /** With nothing that works, this many runs of the scenario itself are enough to say why. */
  private static final int RUNS_OF_A_FAILING_START = 3 * BLOCK;
  private static final int DEEPEST_FIELD = 4;
  private static final Gap STEP_GAP = new Gap(Duration.ofSeconds(2), 0);

  /** A run's result, and the scenario that it is of. */
  public record Made(Attempt attempt, Scenario scenario) {}

  private final Scenario scenario;
  private final HostFactory hosts;
  private final long seed;
  private final Findings findings;
  private final LinesRun lines;
  private final Investigation own;
  private final Start start;
  private final Optional<Itinerary> itinerary;
  private final FreshInstalls installs;
  private Onlooker onlooker = new Onlooker.Patient();
  private @Nullable Scenario investigated;
  private @Nullable Investigation investigation;
  private @Nullable Set<String> ownSecrets;

  public TrialRunner(Scenario scenario, HostFactory hosts, long seed, List<String> accepted) {
    this.scenario = scenario;
    this.hosts = hosts;
    this.seed = seed;
    this.findings = new Findings(accepted);
    this.lines = new LinesRun(hosts.ownLines());
    this.own = new Investigation(scenario, hosts);
    this.start = new Start(scenario, this);
    this.itinerary = Optional.of(start).filter(Start::works).map(_ -> new Itinerary(start, seed, BLOCK));
    this.installs = new FreshInstalls(new Script(start).trial(0).scenario(), hosts);
  }

  public void watchedBy(Onlooker other) {
    onlooker = other;
  }

  @Override
  public Optional<ClusterState> stateAfter(Scenario other) {
    return new FreshInstalls(other, hosts).stateAfter(other.setup(), other.steps(), 0);
  }

  @Override
  public List<InjectionPoint> injectionPoints(Scenario other, Plan plan) {
    return investigationOf(other).injectionPoints(plan);
  }

  /** The runs of a block, counted from 0, each by its place in the block; empty if there is no point in more. */
  public Optional<IntFunction<Made>> block(int number) {
    if (itinerary.isEmpty() && !start.subjects().isEmpty() && number * BLOCK >= RUNS_OF_A_FAILING_START) {
      return Optional.empty();
    }
    IntFunction<Trial> trials = itinerary.map(it -> it.block(number)).orElse(
        place -> Trial.own(scenario,
            FaultPlanner.plan(scenario, Planner.seedOfRun(seed, (long) number * BLOCK + place))));
    return Optional.of(place -> run(number * BLOCK + place + 1,
        number == 0 && place == 0 ? Trial.own(scenario, baseline()) : trials.apply(place)));
  }

  /** The scenario's own steps, with no faults and with time for most reconciles between them. */
  private Plan baseline() {
    long first = Planner.seedOfRun(seed, 0);
    return new Plan(first, Planner.plannedSteps(scenario, first).stream()
        .map(it -> it.gap().longest().isZero() ? it : new PlannedStep(it.step(), it.draws(), STEP_GAP)).toList(),
        List.of());
  }

  /** The runs of one page of faults follow one another, and so share those that they are compared with. */
  private Investigation investigationOf(Scenario other) {
    if (other.equals(scenario)) {
      return own;
    }
    if (investigation == null || !other.equals(investigated)) {
      investigation = new Investigation(other, hosts, installs);
      investigated = other;
    }
    return investigation;
  }

  private Made run(int run, Trial planned) {
    Trial trial = planned;
    Attempt attempt;
    try {
      Set<String> fresh = new HashSet<>();
      attempt = investigationOf(trial.scenario()).judge(trial.plan(), group -> findings.known(group).orElseGet(() -> {
        fresh.add(group);
        return new Verdict.Held();
      }));
      lines.note(attempt.executed());
      if (!fresh.isEmpty()) {
        String group = attempt.group();
        trial = Findings.shrunk(trial, other -> investigationOf(other.scenario()).groupOf(other.plan()).equals(group));
        Investigation last = investigationOf(trial.scenario());
        last.watchedBy(onlooker);
        attempt = last.judge(trial.plan(), true, Map.of());
      }
    } catch (BadScenarioException refused) {
      if (trial.isOwn()) {
        throw refused;
      }
      // A webhook, or a rule about other objects, may refuse what the CRD accepts. Then there is nothing to judge.
      return new Made(new Attempt(new RunResult(trial.plan().seed(), new Verdict.Held(), "",
          Observations.NONE.with(covered(run, List.of(), List.of()))), "", Course.NONE, Set.of(),
          Executed.NONE), scenario);
    }
    return new Made(concluded(run, planned, trial, attempt), trial.scenario());
  }

  private Attempt concluded(int run, Trial planned, Trial shrunk, Attempt attempt) {
    RunResult result = attempt.result();
    Verdict verdict = result.verdict();
    Observations seen = planned.isOwn() ? result.coverage() : ofAVariation(result.coverage());
    boolean counts = !(verdict instanceof Verdict.Inconclusive);
    Explored explored =
        covered(run, counts ? planned.variationNames() : List.of(), counts ? planned.fields() : List.of());
    Set<String> secrets = new HashSet<>(attempt.secrets());
    String name = Findings.nameOf(attempt.group());
    if (verdict instanceof Verdict.Violated(Failure failure) && findings.known(attempt.group()).isEmpty()) {
      findings.add(attempt.group(), failure);
      explored.findings().put(name,
          new Explored.Needs(name, Findings.needs(shrunk, failure), failure.traceDigest(), run));
      secrets.addAll(ownSecrets());
    } else if (!attempt.group().isEmpty() && findings.isAccepted(attempt.group())) {
      explored.accepted().add(name);
    } else if (verdict instanceof Verdict.Inconclusive inconclusive && run > 1) {
      verdict = new Verdict.Held();
      seen = seen.warning("a run" + (planned.isOwn() ? "" : " with " + String.join(", ", planned.variationNames()))
          + " proved nothing: " + inconclusive.reason());
    }
    if (attempt.group().equals(Investigation.UNAVOIDABLE)) {
      seen = seen.warning(Narrator.UNAVOIDABLE);
    }
    if (itinerary.isEmpty()) {
      seen = seen.warning("only the scenario itself was run, because " + start.whyNotWorking());
    }
    return new Attempt(new RunResult(result.seed(), verdict, result.traceDigest(), seen.with(explored)),
        attempt.group(), Course.NONE, secrets, Executed.NONE);
  }

  /** A varied resource may fail, be deleted or go unseen. Only what is not simulated is then still worth a warning. */
  private static Observations ofAVariation(Observations all) {
    SortedSet<String> warnings = new TreeSet<>(all.warnings());
    warnings.removeIf(warning -> !warning.matches("(?is).*(simulat|not compared, ).*"));
    return new Observations(all.reconciles(), all.writes(), all.fired(), all.judged(), all.advice(), warnings,
        new TreeMap<>(), all.health(), all.explored());
  }

  /** A failure may come before the operator has made a Secret of a value, which is no less secret for that. */
  private Set<String> ownSecrets() {
    if (ownSecrets == null) {
      ownSecrets = own.judge(baseline(), _ -> new Verdict.Held()).secrets();
    }
    return ownSecrets;
  }

  /** The first run of each block also says what there is to cover, so that every shard knows. */
  private Explored covered(int run, List<String> variations, List<String> fields) {
    Explored explored = Explored.empty();
    explored.lines().putAll(lines.news());
    for (Variation.Kind kind : Variation.Kind.values()) {
      explored.variations().put(kind.label(), variations.contains(kind.label()) ? 1 : 0);
      if (run % BLOCK == 1 && !kind.needs().isEmpty() && itinerary.filter(it -> it.offers(kind)).isEmpty()) {
        explored.inapplicable().put(kind.label(), kind.needs());
      }
    }
    for (String field : fields) {
      String[] parts = field.replace("[]", "").split("\\.", -1);
      for (int depth = 1; depth <= Math.min(DEEPEST_FIELD, parts.length - 2); depth++) {
        explored.edited().add(String.join(".", List.of(parts).subList(0, depth + 2)));
      }
    }
    if (run % BLOCK == 1 && itinerary.isPresent()) {
      start.subjects().forEach(it -> listFields(it.type().kind() + ".spec", start.schemaOf(it), 1, explored.fields()));
    }
    return explored;
  }

  private static void listFields(String path, JsonObject schema, int depth, Set<String> into) {
    JsonObject properties = (schema.has("items") ? schema.object("items") : schema).object("properties");
    for (String name : depth > DEEPEST_FIELD ? List.<String>of() : properties.names()) {
      into.add(path + "." + name);
      listFields(path + "." + name, properties.object(name), depth + 1, into);
    }
  }
}
