package dev.kubesim.engine.internal.run;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.engine.internal.check.Advisor;
import dev.kubesim.engine.internal.check.Budgets;
import dev.kubesim.engine.internal.check.CacheConvergence;
import dev.kubesim.engine.internal.check.ConflictAdvisor;
import dev.kubesim.engine.internal.check.EndState;
import dev.kubesim.engine.internal.check.ExpectationsCheck;
import dev.kubesim.engine.internal.check.Fights;
import dev.kubesim.engine.internal.check.Inventory;
import dev.kubesim.engine.internal.check.Leftovers;
import dev.kubesim.engine.internal.check.Meter;
import dev.kubesim.engine.internal.check.ObservedGenerations;
import dev.kubesim.engine.internal.check.Permissions;
import dev.kubesim.engine.internal.check.PodLimits;
import dev.kubesim.engine.internal.check.Recovery;
import dev.kubesim.engine.internal.check.ResyncAdvisor;
import dev.kubesim.engine.internal.check.RolloutBounds;
import dev.kubesim.engine.internal.check.ScenarioChecks;
import dev.kubesim.engine.internal.check.SettledCheck;
import dev.kubesim.engine.internal.check.Settling;
import dev.kubesim.engine.internal.check.SingleLeader;
import dev.kubesim.engine.internal.check.StaleDeletes;
import dev.kubesim.engine.internal.check.StatusCounts;
import dev.kubesim.engine.internal.check.Unmodelled;
import dev.kubesim.engine.internal.check.Unused;
import dev.kubesim.engine.internal.check.WorkloadHistory;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.fault.Injector;
import dev.kubesim.engine.internal.kit.KitInstance;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.step.StepRunner;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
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
  private final Scenario scenario;
  private final Network network;
  /** An upgrade adds to these and removes from them while they are being gone through. */
  private final List<Replica> replicas;
  private final Host host;
  private final Deployments deployments;
  private final Startup startup;
  private final Injector injector;
  private final Settling settling;
  private final ScenarioChecks conditions;
  private final Permissions permissions;
  private final StatusCounts statusCounts;
  private final Loop waits;
  private final StepRunner steps;
  private final RunOptions options;
  private final Inventory inventory;
  private final Meter meter;
  private final SnapshotTaker snapshotTaker;
  private final List<SettledCheck> settledChecks = new ArrayList<>();
  private final List<Recovery> recoveries = new ArrayList<>();
  private Set<SettledCheck> failing = Set.of();
  private boolean restarted;

  private Run(World world, Network network, Host host, List<Replica> replicas, Plan plan, List<Step> planned,
      RunOptions options) {
    this.world = world;
    this.options = options;
    this.scenario = world.scenario();
    this.network = network;
    this.host = host;
    this.replicas = replicas;
    deployments = host.deployments();
    startup = new Startup(world.ending(), deployments, replicas);
    Leadership leadership = new Leadership();
    injector = new Injector(world, plan, network, replicas, leadership);
    network.interfereWith(injector);
    settling = new Settling(world, network, host, replicas, leadership);
    conditions = new ScenarioChecks(world, planned, host.javaChecks());
    permissions = new Permissions(world);
    waits = new Loop(world, host, settling);
    steps = new StepRunner(world, waits, conditions, replicas, injector, host, () -> {
      permissions.judge();
      startup.requireStarted();
    });
    WorkloadHistory workloads = new WorkloadHistory(world);
    statusCounts = new StatusCounts(world, workloads);

    world.trace().subscribe(leadership);
    // Built-in checks go first: when one write breaks several, theirs is the verdict that names a cause.
    if (world.checks(BuiltinCheck.EXPECTATIONS)) {
      world.trace().subscribe(new ExpectationsCheck(world));
    }
    if (world.checks(BuiltinCheck.SINGLE_LEADER)) {
      world.trace().subscribe(new SingleLeader(world, leadership));
    }
    if (workloads.areUnderTest()) {
      List.of(workloads, new PodLimits(world, workloads), new RolloutBounds(world, workloads))
          .forEach(world.trace()::subscribe);
    }
    inventory = new Inventory(world);
    if (host.programs().stream().anyMatch(program -> !(program instanceof Program.Builtin))) {
      ObservedGenerations generations = new ObservedGenerations(world, inventory);
      List.of(new StaleDeletes(world, inventory), new Advisor(world, inventory, settling), new ConflictAdvisor(world),
          new ResyncAdvisor(world, settling), generations, new Fights(world), inventory)
          .forEach(world.trace()::subscribe);
      settledChecks.addAll(new Leftovers(world, inventory, conditions).checks());
      settledChecks.add(generations);
      recoveries.addAll(Recovery.all(world, inventory, conditions, replicas));
      recoveries.forEach(world.trace()::subscribe);
      settledChecks.addAll(recoveries);
      options.comparison().ifPresent(comparison -> settledChecks.add(() -> comparison.apply(endState())));
    }
    meter = new Meter(world, settling);
    snapshotTaker = new SnapshotTaker(world, options.lastEvent());
    List.of(permissions, settling, conditions, meter, new Unmodelled(world), snapshotTaker)
        .forEach(world.trace()::subscribe);
  }

  /** Runs a plan to its outcome, and closes its world. */
  public static Run execute(Scenario scenario, HostFactory hosts, Plan plan, RunOptions options) {
    List<Step> planned = plan.plannedSteps().stream().map(plannedStep -> plannedStep.in(scenario)).toList();
    World world = World.of(scenario, plan.seed());
    Network network = new Network(world);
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
      run.recoveries.forEach(Recovery::noteMisses);
      return run;
    }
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
    return meter.health();
  }

  public Snapshot snapshot() {
    return snapshotTaker.snapshot();
  }

  /** Whether it took a restart to get an extra reconcile. */
  public boolean restartedToReconcile() {
    return restarted;
  }

  public EndState endState() {
    return new EndState(world, inventory);
  }

  private void setUp() {
    for (int i = 0; i < options.offset(); i++) {
      world.loop().runFor(ODD_STRETCH);
      world.server().handle(ApiRequest.patch("/api/v1/namespaces/kube-public", ApiRequest.MERGE_PATCH,
          JsonObject.EMPTY.withPath(Json.of(Integer.toString(i)), "metadata", "annotations", "kubesim.dev/offset")));
    }
    host.startServices();
    if (scenario.cluster().controllers()) {
      ControlPlane.start(world.server(),
          name -> new KitInstance(world, network, world.actors().newActor(name, name, false)).context(),
          BuiltinControllers.names().stream().filter(name -> !world.actors().runsItsOwn(name))
              .collect(Collectors.toSet()),
          scenario.cluster().pods(), deployments);
    }
    List<Manifest> later = steps.setUpAhead(
        host.setUp());
    world.trace().endSetUp();
    if (later.isEmpty()) {
      conditions.begin();
    }
    for (Program program : host.programs()) {
      for (int i = 0; program.controller().deployment().isEmpty() && i < program.controller().replicas(); i++) {
        replicas.add(new Replica(world, host, program, i));
      }
    }
    steps.startAll();
    injector.arm(0);
    waits.untilOrQuiet(deployments::haveStarted);
    if (!later.isEmpty()) {
      later.forEach(steps::setUp);
      conditions.begin();
      waits.untilOrQuiet(deployments::haveStarted);
    }
  }

  private void take(int index, PlannedStep plannedStep, Step step) {
    // The gap before the first step is counted from when there is a controller to race with.
    waits.until(() -> index > 0 || replicas.stream().anyMatch(r -> r.instance().isPresent()), Replica.LONGEST_START);
    if (options.calm() && step instanceof Step.Request) {
      waits.settle();
    }
    network.pauseBeforeRequest(plannedStep.gap().beforeRequest());
    waits.until(network::hasPaused, plannedStep.gap().longest());
    network.pauseBeforeRequest(0);
    waits.until(() -> !injector.isRecreating(), waits.limit());
    if (!world.ending().isOver()) {
      injector.arm(index + 1);
      steps.take(plannedStep, step);
    }
  }

  private void heal() {
    if (options.ending() == RunOptions.Ending.LONG_WAIT) {
      waits.sleep(LINGERING);
    }
    if (options.ending() == RunOptions.Ending.EXTRA_RECONCILE) {
      restarted = new ExtraReconcile(world, waits, steps, replicas).provoke();
    }
    waits.until(() -> settling.isQuiet(TAIL_QUIET) && !injector.awaitsTime(), () -> settling.quietAtNanos(TAIL_QUIET),
        waits.after(LONGEST_TAIL));
    injector.heal();
    waits.sleep(Duration.ofNanos(Math.max(0, world.disturbances().untilNanos() - world.nanos())));
    waits.until(settling::hasHealed, waits.limit());
  }

  private void judge() {
    long limitNanos = waits.after(waits.limit());
    conditions.beginEventually();
    CacheConvergence caches = new CacheConvergence(world, replicas);
    long nextLookNanos = 0;
    while (!world.ending().isOver()) {
      long notBefore = nextLookNanos;
      LongSupplier dueNanos = () -> Math.max(Math.max(notBefore, settling.quietAtNanos(Settling.QUIET)),
          Math.min(conditions.holdingSinceNanos(), limitNanos) + Settling.QUIET.toNanos());
      boolean settled = waits.until(() -> world.nanos() >= dueNanos.getAsLong() && settling.isQuiet(Settling.QUIET),
          dueNanos, limitNanos);
      replicas.forEach(Replica::checkForDeadlock);
      permissions.judge();
      startup.requireStarted();
      conditions.requireKnownKinds();
      if (!settled) {
        startup.requireRunning();
        judgeAtLimit();
      } else if (caches.look() && statusCounts.look() && lookAtSettledChecks()
          && deployments.whyNotRunning().isEmpty()) {
        conditions.finishAlways();
        conditions.judgeEventually();
        if (!options.isReference()) {
          Budgets.judge(world, meter);
        }
        conditions.noteJudged();
        Unused.note(world);
        world.notes().judged(BuiltinCheck.SETTLES);
        if (scenario.controllers().stream().anyMatch(Controller::isOnJvm)) {
          world.notes().judged(BuiltinCheck.DEADLOCK);
        }
        world.ending().conclude(new Outcome.Held());
      }
      nextLookNanos = waits.after(Settling.QUIET);
    }
  }

  private boolean lookAtSettledChecks() {
    failing = settledChecks.stream().filter(check -> check.problem().filter(world::checks).isPresent())
        .collect(Collectors.toSet());
    return failing.isEmpty();
  }

  private void judgeAtLimit() {
    settling.judgeAtLimit();
    conditions.judgeEventually();
    statusCounts.judgeAtLimit();
    List<Outcome.Broken> problems =
        settledChecks.stream().filter(failing::contains).flatMap(check -> check.problem().stream()).toList();
    problems.stream().filter(world::checks).findFirst()
        .ifPresent(first -> world.breaks(Recovery.explain(first, problems)));
    waits.neverSettled();
  }
}
