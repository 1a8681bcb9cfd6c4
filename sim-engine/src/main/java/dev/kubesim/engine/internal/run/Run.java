package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.engine.internal.check.Activity;
import dev.kubesim.engine.internal.check.BudgetCheck;
import dev.kubesim.engine.internal.check.Checker;
import dev.kubesim.engine.internal.check.Checkers;
import dev.kubesim.engine.internal.check.EndState;
import dev.kubesim.engine.internal.check.ScenarioChecks;
import dev.kubesim.engine.internal.check.SettledEndState;
import dev.kubesim.engine.internal.check.Views;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.fault.Injector;
import dev.kubesim.engine.internal.kit.KitInstance;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.step.ComparingSteps;
import dev.kubesim.engine.internal.step.StepRunner;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Takes one plan through its phases: set-up, steps under faults, healing, settling and judging. */
public final class Run {
  /** After the last step, faults go on until the cluster has been quiet this long, or for the longest tail. */
  private static final Duration TAIL_QUIET = Duration.ofSeconds(5);
  private static final Duration LONGEST_TAIL = Duration.ofMinutes(2);
  private static final Duration LINGERING = Duration.ofMinutes(20);
  /** Moves every field of a date and a time. */
  private static final Duration ODD_STRETCH = Duration.parse("P1DT1H1M1.1S");

  private final World world;
  private final Network network;
  private final Host host;
  private final List<Replica> replicas;
  private final RunOptions options;
  private final Views views;
  private final Referee referee;
  private final SnapshotTaker snapshotTaker;
  private final Injector injector;
  private final Settling settling;
  private final Loop loop;
  private final Startup startup;
  private final ComparingSteps comparisons;
  private final StepRunner steps;
  private boolean restarted;

  /** Runs a plan to its outcome. */
  public static Run execute(Scenario scenario, HostFactory hosts, Plan plan, RunOptions options) {
    List<Step> planned = plan.plannedSteps().stream().map(plannedStep -> plannedStep.in(scenario)).toList();
    World world = World.of(scenario, plan.seed());
    Network network = new Network(world);
    // An upgrade adds to these and removes from them while they are being gone through.
    List<Replica> replicas = new CopyOnWriteArrayList<>();
    try (Host host = hosts.open(world, network, replicas, options.findsCallSites())) {
      world.trace().coverSchedule(host::scheduleFingerprint);
      Run run = new Run(world, network, host, replicas, plan, planned, options);
      run.setUp();
      for (int i = 0; i < planned.size() && !world.ending().isOver(); i++) {
        run.take(i, plan.plannedSteps().get(i), planned.get(i));
      }
      run.heal();
      run.judge();
      return run;
    }
  }

  private Run(World world, Network network, Host host, List<Replica> replicas, Plan plan, List<Step> planned,
      RunOptions options) {
    this.world = world;
    this.network = network;
    this.host = host;
    this.replicas = replicas;
    this.options = options;
    views = Views.following(world, replicas);
    ScenarioChecks own = new ScenarioChecks(world, world.notes(), planned, host::javaChecks);
    referee = new Referee(world, checkers(own));
    world.trace().subscribe(referee);
    snapshotTaker = new SnapshotTaker(world, options.lastEvent());
    world.trace().subscribe(snapshotTaker);
    injector = new Injector(world, plan, network, replicas, views.leadership());
    network.interfereWith(injector);
    settling = new Settling(world, views.activity(), network, host, replicas, referee);
    loop = new Loop(world, host, settling, referee);
    startup = new Startup(world.ending(), host.deployments(), replicas);
    comparisons = new ComparingSteps(world, loop, options.suspects());
    steps =
        new StepRunner(world, loop, own, replicas, injector, host, comparisons, this::neighbour, this::findWhatIsStuck);
  }

  private List<Checker> checkers(ScenarioChecks own) {
    List<Checker> all = new ArrayList<>(Checkers.all(world, world.notes(), replicas, views, own));
    options.comparison().ifPresent(difference -> all.add(new SettledEndState(this::endState, difference)));
    if (!options.isBaseline()) {
      all.add(new BudgetCheck(world, world.notes(), views.meter()));
    }
    return all;
  }

  public ComparingSteps comparisons() {
    return comparisons;
  }

  /** A process of the cluster's own, which is not under test. */
  private ControllerContext neighbour(String name) {
    return new KitInstance(world, network, world.actors().newActor(name, name, false)).context();
  }

  /** Makes the cluster, applies the manifests of set-up, and starts the controllers. */
  private void setUp() {
    for (int i = 0; i < options.offset(); i++) {
      world.loop().runFor(ODD_STRETCH);
      world.server().handle(ApiRequest.patch("/api/v1/namespaces/kube-public", ApiRequest.MERGE_PATCH,
          JsonObject.EMPTY.withPath(Json.of(Integer.toString(i)), "metadata", "annotations", "kubesim.dev/offset")));
    }
    host.startServices();
    if (world.scenario().cluster().controllers()) {
      ControlPlane.start(world.server(),
          this::neighbour,
          BuiltinControllers.names().stream().filter(name -> !world.actors().runsItsOwn(name))
              .collect(Collectors.toSet()),
          world.scenario().cluster().pods(), host.deployments());
    }
    List<Manifest> later = steps.setUpAhead(
        host.setUp());
    world.trace().endSetUp();
    if (later.isEmpty()) {
      referee.ask(Checker::whenSetUp);
    }
    for (Program program : host.programs()) {
      for (int i = 0; program.controller().deployment().isEmpty() && i < program.controller().replicas(); i++) {
        replicas.add(new Replica(world, host, program, i));
      }
    }
    steps.startAll();
    injector.arm(0);
    loop.untilOrQuiet(host.deployments()::haveStarted);
    if (!later.isEmpty()) {
      later.forEach(steps::setUp);
      referee.ask(Checker::whenSetUp);
      loop.untilOrQuiet(host.deployments()::haveStarted);
    }
  }

  /** Waits out the gap before a step, arms the faults that follow it, and takes it. */
  private void take(int index, PlannedStep plannedStep, Step step) {
    // The gap before the first step is counted from when there is a controller to race with.
    loop.until(() -> index > 0 || replicas.stream().anyMatch(r -> r.instance().isPresent()), Replica.LONGEST_START);
    if (options.calm() && step instanceof Step.Request) {
      loop.settle();
    }
    network.pauseBeforeRequest(plannedStep.gap().beforeRequest());
    loop.until(network::hasPaused, plannedStep.gap().longest());
    network.pauseBeforeRequest(0);
    loop.until(() -> !injector.isRecreating(), loop.limit());
    if (!world.ending().isOver()) {
      injector.arm(index + 1);
      steps.take(plannedStep, step);
    }
  }

  /** Lets the last faults strike, and then waits until every one has worn off. */
  private void heal() {
    if (options.ending() == RunOptions.Ending.LONG_WAIT) {
      loop.sleep(LINGERING);
    }
    if (options.ending() == RunOptions.Ending.EXTRA_RECONCILE) {
      restarted = new ExtraReconcile(world, loop, steps, replicas).provoke();
    }
    loop.until(() -> settling.isQuiet(TAIL_QUIET) && !injector.awaitsTime(),
        () -> views.activity().quietAtNanos(TAIL_QUIET),
        loop.after(LONGEST_TAIL));
    injector.heal();
    loop.sleep(Duration.ofNanos(Math.max(0, world.disturbances().untilNanos() - world.nanos())));
    loop.until(settling::hasHealed, loop.limit());
  }

  /** Looks at the cluster each time that it has settled, until every check holds or the time is up. */
  private void judge() {
    long limitNanos = loop.after(loop.limit());
    referee.ask(Checker::whenHealed);
    long nextLookNanos = 0;
    while (!world.ending().isOver()) {
      long notBefore = nextLookNanos;
      boolean settled = loop.until(() -> world.nanos() >= notBefore && settling.isSettled(),
          () -> Math.max(notBefore, settling.settledAtNanos()), limitNanos);
      replicas.forEach(Replica::checkForDeadlock);
      findWhatIsStuck();
      if (!settled) {
        startup.requireRunning();
        referee.ask(Checker::whenRestless);
        referee.judgeAtLimit();
        loop.neverSettled();
      } else if (referee.allHoldNow() && host.deployments().whyNotRunning().isEmpty()) {
        referee.ask(Checker::atEnd);
        world.ending().conclude(new Outcome.Held());
      }
      nextLookNanos = loop.after(Activity.QUIET);
    }
    referee.afterRun(outcome());
  }

  /** What keeps a controller from working explains a failure better than whatever it then left undone. */
  private void findWhatIsStuck() {
    referee.ask(Checker::whenStuck);
    startup.requireStarted();
  }

  public World world() {
    return world;
  }

  public Outcome outcome() {
    return world.ending().outcome().orElseThrow();
  }

  public List<InjectionPoint> injectionPoints() {
    return injector.injectionPoints();
  }

  public Executed executed() {
    return host.executed();
  }

  public Health health() {
    return views.meter().health();
  }

  public Snapshot snapshot() {
    return snapshotTaker.snapshot();
  }

  /** Whether it took a restart to get an extra reconcile. */
  public boolean restartedToReconcile() {
    return restarted;
  }

  public EndState endState() {
    return new EndState(world, views.inventory());
  }
}
