package dev.kubesim.junit;

import com.sun.net.httpserver.HttpHandler;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds the same {@link Scenario} as a file does, and runs it with the test's class path. It is not thread-safe.
 *
 * <p>Nothing happens until {@link #run()}: the other methods only describe, and give this object back. Steps are taken
 * in the order in which they were added. A target is written as kubectl takes it, such as {@code webapp/shop}. A path
 * is looked for in the working folder, and then in the class path's folders. A mistake in an argument throws
 * {@link BadScenarioException} with the test's line, at once or from {@code run()}.
 */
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
  private final Map<String, Budget> budgets = new LinkedHashMap<>();
  private final SentCode code = new SentCode();
  private final RunRecord runs = new RunRecord();

  private Simulation(String name, Search.Options options) {
    this.name = name;
    this.options = options;
  }

  /** A simulation of 200 runs from seed 0, for use outside a {@link SimTest}, as in a jqwik property. */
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
    code.jar();
    return program("jar", path, args);
  }

  /** With no arguments, those of its Deployment apply. */
  private Simulation program(String key, String value, String... args) {
    return add(controllers, JsonObject.EMPTY.with(key, value).withOptional("args",
        args.length == 0 ? null : JsonArray.ofTexts(List.of(args))));
  }

  /** Sets keys of the controller that was added last, as in {@code with(controller -> controller.replicas(2))}. */
  public Simulation with(Consumer<ControllerSettings> settings) {
    if (controllers.isEmpty()) {
      throw new BadScenarioException(TestCode.origin(), "this must follow a controller");
    }
    ControllerSettings last = new ControllerSettings(controllers.get(controllers.size() - 1));
    settings.accept(last);
    controllers.set(controllers.size() - 1, last.keys());
    return changed();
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

  /** Adds files or folders of manifests, which are applied before any controller starts. */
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

  /** Adds these steps, which {@link Steps} or an arbitrary has made. */
  public Simulation steps(List<? extends Step> more) {
    steps.addAll(more);
    return changed();
  }

  /** Adds any step, written as in a scenario file: {@code step("rolloutUndo: deployment/shop")}. */
  public Simulation step(String yaml) {
    return add(steps, Steps.of(yaml));
  }

  /** Adds a step that applies a file or a folder, as {@code kubectl apply} does. The files are read now. */
  public Simulation apply(String path) {
    return add(steps, Steps.apply(path));
  }

  /** Adds a step that applies the object as it is now. Later changes to the object have no effect. */
  public Simulation apply(HasMetadata object) {
    return add(steps, Steps.apply(object));
  }

  /** Adds a step that sets the replica count of a target, as {@code kubectl scale} does. */
  public Simulation scale(String target, int replicas) {
    return add(steps, Steps.scale(target, replicas));
  }

  /** Adds a step that changes a target by a merge patch, written in YAML or JSON. */
  public Simulation patch(String target, String merge) {
    return add(steps, Steps.patch(target, merge));
  }

  /** Adds a step that deletes a target, and waits until it has gone or the cluster has settled. */
  public Simulation delete(String target) {
    return add(steps, Steps.delete(target));
  }

  /** Adds a step that waits until nothing has changed for 60 virtual seconds. Without it, steps may overlap. */
  public Simulation settle() {
    return add(steps, Steps.settle());
  }

  /** Adds a step that restarts the controllers' processes, which lose their memory and their files. */
  public Simulation restart() {
    return add(steps, Steps.restart());
  }

  /** Adds a step that rolls out other code for a controller. Later crashes restart the new code. */
  public Simulation replaceController(Consumer<NextRelease> next) {
    return add(steps, Steps.replaceController(next));
  }

  /** Adds a step that lets this much virtual time pass, while the controllers work. */
  public Simulation advance(Duration time) {
    return add(steps, Steps.advance(time));
  }

  /** Adds a step after which the controllers get no watch events of a kind, until {@link #releaseWatch}. */
  public Simulation holdWatch(String kind) {
    return add(steps, new Step.HoldWatch(kind, TestCode.origin()));
  }

  /** Adds a step that delivers, in order, the events that {@link #holdWatch} has held back. */
  public Simulation releaseWatch(String kind) {
    return add(steps, new Step.ReleaseWatch(kind, TestCode.origin()));
  }

  /** Kills the process that makes the nth write from here, once that has landed and before it sees the reply. */
  public Simulation crashAt(int write) {
    return add(steps, new Step.CrashAt(write, TestCode.origin()));
  }

  /** Adds a step that judges a check once, right after the step before. */
  public Simulation expect(Check check) {
    return add(steps, new Step.Expect(check, Optional.empty(), check.origin()));
  }

  /** As {@link #expect(Check)}, for assertions. See {@link ClusterAssertion} for what they can capture. */
  public Simulation expect(ClusterAssertion assertion) {
    return expect(asserting(assertion));
  }

  /** Adds a step that settles, and asserts that a resource's children are those of a fresh install of its spec. */
  public Simulation expectFresh(String target) {
    return add(steps, Steps.of("expectFresh", Json.of(target)));
  }

  /** Adds a step that settles, and asserts that a resource is served, or that its status or an Event says why not. */
  public Simulation expectServed(String target) {
    return add(steps, Steps.of("expectServed", Json.of(target)));
  }

  /** Adds a step that settles, restarts the controllers, and asserts that this changes nothing. */
  public Simulation restartAtRest() {
    return add(steps, new Step.RestartAtRest(TestCode.origin()));
  }

  /** Adds a check that must hold after every write that follows set-up, wherever among the steps it is added. */
  public Simulation always(Check check) {
    return add(always, check);
  }

  /** As {@link #always(Check)}, for assertions. See {@link ClusterAssertion} for what they can capture. */
  public Simulation always(ClusterAssertion assertion) {
    return always(asserting(assertion));
  }

  /** Adds a check that must come to hold, and stay so, after the last step and once faults have healed. */
  public Simulation eventually(Check check) {
    return add(eventually, check);
  }

  /** As {@link #eventually(Check)}, for assertions. See {@link ClusterAssertion} for what they can capture. */
  public Simulation eventually(ClusterAssertion assertion) {
    return eventually(asserting(assertion));
  }

  /** Allows only these faults, in place of the default mix or an earlier choice. With no arguments, there are none. */
  public Simulation faults(FaultKind... kinds) {
    return faults(new Faults(List.of(kinds), true));
  }

  /** Allows a mix of faults, such as {@link Faults#STANDARD}, in place of the default mix or an earlier choice. */
  public Simulation faults(Faults mix) {
    faults = mix;
    return changed();
  }

  /** Turns one built-in check off. The others stay on. */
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

  /** Sets what runs beside the API server, in place of three nodes and all the built-in controllers. */
  public Simulation cluster(Cluster other) {
    cluster = other;
    return changed();
  }

  /** Sets how long a run waits to settle, and how long a chain of writes is a hot loop. */
  public Simulation limits(Limits other) {
    limits = other;
    return changed();
  }

  /** Adds limits on each run's work, as in {@code budgets(most -> most.writes(20))}. Of two alike, the later wins. */
  public Simulation budgets(Consumer<Budgets> limiting) {
    Budgets given = new Budgets();
    limiting.accept(given);
    given.all().forEach(budget -> budgets.put(budget.name(), budget));
    return changed();
  }

  /** As {@link #budgets(Consumer)}, written as in a scenario file: {@code budgets("{writes: 20}")}. */
  public Simulation budgets(String yaml) {
    ScenarioParts.budgets(ScenarioParts.parse(yaml, TestCode.origin()), TestCode.origin())
        .forEach(budget -> budgets.put(budget.name(), budget));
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

  /**
   * Makes the runs, and gives their result if the scenario held. Otherwise it throws {@link AssertionError} with the
   * report, and saves a replay file for a violation. It throws {@link BadScenarioException} if the cluster refuses a
   * step, or if the test could not do what it seems to.
   */
  public ScenarioResult run() {
    return run(scenario -> Runner.search(scenario, options));
  }

  /**
   * As {@link #run()}, but explores with the scenario as a starting point, and fails with every finding.
   *
   * @param accepted findings that are meant, each by its name or the first parts of it
   */
  public ScenarioResult explore(String... accepted) {
    return run(scenario -> Runner.explore(scenario, options, List.of(accepted)));
  }

  /** As {@link #run()}, but makes one run with exactly these faults, and leaves shrinking to the caller. */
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
