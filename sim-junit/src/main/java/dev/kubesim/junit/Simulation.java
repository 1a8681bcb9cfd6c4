package dev.kubesim.junit;

import com.sun.net.httpserver.HttpHandler;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.Plans;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Budget;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Cluster;
import dev.kubesim.engine.scenario.Fake;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.HttpService;
import dev.kubesim.engine.scenario.Limits;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ReplicaCount;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioParts;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.junit.internal.RunRecord;
import dev.kubesim.junit.internal.Runner;
import dev.kubesim.junit.internal.SentCode;
import dev.kubesim.junit.internal.TestCode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the same {@link Scenario} as a file does, and runs it with the test's class path. */
public final class Simulation {
  private final String name;
  private final Search.Options options;
  private final Origin origin = TestCode.origin();
  private final List<JsonObject> controllers = new ArrayList<>();
  private final List<Manifest> setup = new ArrayList<>();
  private final List<Fake> fakes = new ArrayList<>();
  private final List<HttpService> services = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Check> always = new ArrayList<>();
  private final List<Check> eventually = new ArrayList<>();
  private final Set<BuiltinCheck> ignored = EnumSet.noneOf(BuiltinCheck.class);
  private final List<String> expectFailing = new ArrayList<>();
  private final List<ReplicaCount> replicaCounts = new ArrayList<>();
  private Faults faults = Faults.DEFAULT_MIX;
  private Cluster cluster = Cluster.DEFAULT;
  private Limits limits = Limits.DEFAULT;
  private final Map<Figure, Budget> budgets = new LinkedHashMap<>();
  private final SentCode code = new SentCode();
  private final RunRecord runs = new RunRecord();

  private Simulation(String name, Search.Options options) {
    this.name = name;
    this.options = options;
  }

  /** For use outside a {@link SimTest}, as in a jqwik property. */
  public static Simulation named(String name) {
    return named(name, Search.Options.DEFAULT_RUNS, 0);
  }

  /** As {@link #named(String)}, with the number of runs and what their seeds are derived from. */
  public static Simulation named(String name, int seeds, long seed) {
    return new Simulation(name, Search.Options.of(seeds).withSeed(seed));
  }

  /** Adds an operator with these reconcilers. They are made anew in each process, so a restart really loses memory. */
  public Simulation controller(Factory... reconcilers) {
    return add(controllers, JsonObject.EMPTY.with("factories",
        JsonArray.ofTexts(code.controller(List.of(reconcilers)))));
  }

  /** Adds a controller that is started by its own {@code main} method. */
  public Simulation main(Class<?> mainClass, String... args) {
    code.main(mainClass);
    return program("main", mainClass.getName(), args);
  }

  /** Adds a controller that is run as {@code java -jar} would run it. The path is relative to the working folder. */
  public Simulation jar(String path, String... args) {
    return program("jar", path, args);
  }

  /** With no arguments, those of its Deployment apply. */
  private Simulation program(String key, String value, String... args) {
    return add(controllers, JsonObject.EMPTY.with(key, value).withOptional("args",
        args.length == 0 ? null : JsonArray.ofTexts(List.of(args))));
  }

  /** Adds keys to the last controller, as a file has them: {@code with("{replicas: 2, env: {LEASE: shop}}")}. */
  public Simulation with(String yaml) {
    if (controllers.isEmpty() || !(ScenarioParts.parse(yaml, TestCode.origin()) instanceof JsonObject keys)) {
      throw new BadScenarioException(TestCode.origin(), "this must follow a controller, and give a mapping");
    }
    int last = controllers.size() - 1;
    controllers.set(last, JsonObject.builder().putAll(controllers.get(last)).putAll(keys).build());
    return changed();
  }

  /**
   * Adds a fake, which a factory gets from {@code Fakes.get}.
   *
   * @param replaces methods that give the real client, as {@code Class#method}
   */
  public <T> Simulation fake(Class<T> type, Class<? extends T> implementation, String... replaces) {
    return add(fakes,
        new Fake(type.getSimpleName(), type.getName(), implementation.getName(), List.of(replaces), TestCode.origin()));
  }

  /** Has one {@code handler}, made anew for each run, answer every HTTP and HTTPS request to {@code host}. */
  public Simulation service(String host, Class<? extends HttpHandler> handler) {
    return add(services, new HttpService(host, handler.getName(), List.of(), TestCode.origin()));
  }

  /** Files or folders to apply before any controller starts, found in the working folder or on the class path. */
  public Simulation setup(String... paths) {
    for (String path : paths) {
      setup.addAll(ScenarioParts.manifests(Json.of(TestCode.path(path).toString()), TestCode.origin()));
    }
    return changed();
  }

  /** As {@link #setup}, with the namespace of the objects that name none. It is made if no manifest makes it. */
  public Simulation setupIn(String namespace, String... paths) {
    List<String> found = Stream.of(paths).map(path -> TestCode.path(path).toString()).toList();
    setup.addAll(ScenarioParts.setup(
        JsonObject.EMPTY.with("manifests", JsonArray.ofTexts(found)).with("namespace", namespace), TestCode.origin()));
    return changed();
  }

  public Simulation steps(List<? extends Step> more) {
    steps.addAll(more);
    return changed();
  }

  /** Any step, as a scenario file has it. */
  public Simulation step(String yaml) {
    return add(steps, Steps.of(yaml));
  }

  public Simulation apply(String path) {
    return add(steps, Steps.apply(path));
  }

  public Simulation apply(HasMetadata object) {
    return add(steps, Steps.apply(object));
  }

  public Simulation scale(String target, int replicas) {
    return add(steps, Steps.scale(target, replicas));
  }

  public Simulation patch(String target, String merge) {
    return add(steps, Steps.patch(target, merge));
  }

  public Simulation delete(String target) {
    return add(steps, Steps.delete(target));
  }

  public Simulation settle() {
    return add(steps, Steps.settle());
  }

  public Simulation restart() {
    return add(steps, Steps.restart());
  }

  public Simulation advance(Duration time) {
    return add(steps, Steps.advance(time));
  }

  public Simulation holdWatch(String kind) {
    return add(steps, new Step.HoldWatch(kind, TestCode.origin()));
  }

  public Simulation releaseWatch(String kind) {
    return add(steps, new Step.ReleaseWatch(kind, TestCode.origin()));
  }

  /** Kills the process that makes the nth write from here, once that has landed and before it sees the reply. */
  public Simulation crashAt(int write) {
    return add(steps, new Step.CrashAt(write, TestCode.origin()));
  }

  /** Judges a check right after the step before. */
  public Simulation expect(Check check) {
    return add(steps, new Step.Expect(check, Optional.empty(), check.origin()));
  }

  public Simulation expect(ClusterAssertion assertion) {
    return expect(asserting(assertion));
  }

  public Simulation always(Check check) {
    return add(always, check);
  }

  public Simulation always(ClusterAssertion assertion) {
    return always(asserting(assertion));
  }

  public Simulation eventually(Check check) {
    return add(eventually, check);
  }

  public Simulation eventually(ClusterAssertion assertion) {
    return eventually(asserting(assertion));
  }

  /** Allows only these faults; or none, if there are none. */
  public Simulation faults(FaultKind... kinds) {
    return faults(new Faults(List.of(kinds), true));
  }

  /** Such as {@link Faults#STANDARD}. */
  public Simulation faults(Faults mix) {
    faults = mix;
    return changed();
  }

  public Simulation ignore(BuiltinCheck check) {
    return add(ignored, check);
  }

  /** Lets the reconciles of an object, such as {@code "webapp/shop"}, or of a whole kind fail for good. */
  public Simulation expectFailing(String target) {
    return add(expectFailing, target);
  }

  /** Says where a kind with no scale subresource keeps its count, such as {@code "spec", "size"}. */
  public Simulation replicaCount(String kind, String... path) {
    return add(replicaCounts, new ReplicaCount(kind, List.of(path), TestCode.origin()));
  }

  public Simulation cluster(Cluster other) {
    cluster = other;
    return changed();
  }

  public Simulation limits(Limits other) {
    limits = other;
    return changed();
  }

  /** As a scenario file has them: {@code budgets("{writes: 20, timeToConverge: 2m}")}. */
  public Simulation budgets(String yaml) {
    ScenarioParts.budgets(ScenarioParts.parse(yaml, TestCode.origin()), TestCode.origin())
        .forEach(budget -> budgets.put(budget.figure(), budget));
    return changed();
  }

  private Check asserting(ClusterAssertion assertion) {
    return new Check.Java(Optional.empty(), code.check(assertion), TestCode.origin());
  }

  private Simulation changed() {
    runs.changed();
    return this;
  }

  private <T> Simulation add(Collection<T> parts, T part) {
    parts.add(part);
    return changed();
  }

  /** What has been described so far. This runs nothing. */
  public Scenario scenario() {
    List<JsonObject> programs =
        IntStream.range(0, controllers.size()).mapToObj(i -> code.withProperties(i, controllers.get(i))).toList();
    return new Scenario(name, origin, List.copyOf(setup),
        ScenarioParts.controllers(JsonArray.copyOf(programs), setup, origin),
        List.copyOf(steps), faults, List.copyOf(always), List.copyOf(eventually), Set.copyOf(ignored),
        List.copyOf(expectFailing), List.copyOf(replicaCounts), cluster, limits, List.copyOf(fakes),
        List.copyOf(budgets.values()),
        List.copyOf(services));
  }

  /** Searches, and throws {@link AssertionError} with the report unless the scenario holds. */
  public ScenarioResult run() {
    return run(scenario -> Runner.search(scenario, options));
  }

  /** Makes one run with exactly these faults, and leaves shrinking to the caller. */
  public ScenarioResult run(long seed, List<Fault> planned) {
    return run(scenario -> {
      Plan plan = Plans.draw(scenario, seed);
      return Runner.once(scenario, plan.withFaults(planned.stream().map(fault -> fault.at(new Fault.Trigger(
          Math.min(fault.trigger().afterSteps(), plan.plannedSteps().size()), fault.trigger().ordinal(),
          fault.trigger().delay()))).toList()));
    });
  }

  /** As {@link #run()}, but runs a replay file, with the secret values that it withholds taken from this scenario. */
  public ScenarioResult replay(String path) {
    return run(scenario -> Runner.replay(TestCode.path(path), scenario, options.runs()));
  }

  private ScenarioResult run(Function<Scenario, ScenarioResult> runner) {
    return runs.run(() -> {
      Scenario scenario = scenario();
      code.audit();
      return runner.apply(scenario);
    });
  }
}
