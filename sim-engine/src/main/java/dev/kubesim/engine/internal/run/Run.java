package dev.kubesim.engine.internal.run;

import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.engine.internal.check.CacheConvergence;
import dev.kubesim.engine.internal.check.Conditions;
import dev.kubesim.engine.internal.check.Expectations;
import dev.kubesim.engine.internal.check.Leadership;
import dev.kubesim.engine.internal.check.Permissions;
import dev.kubesim.engine.internal.check.PodLimits;
import dev.kubesim.engine.internal.check.RolloutBounds;
import dev.kubesim.engine.internal.check.Settling;
import dev.kubesim.engine.internal.check.SingleLeader;
import dev.kubesim.engine.internal.check.StatusCounts;
import dev.kubesim.engine.internal.check.Workloads;
import dev.kubesim.engine.internal.fault.Injector;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.BuiltinInstance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.step.Steps;
import dev.kubesim.engine.internal.step.Waits;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Move;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Takes one plan through its phases: set-up, steps under faults, healing, settling and judging. */
public final class Run {
  /** After the last step, faults go on until the cluster has been quiet this long, or for the longest tail. */
  private static final Duration TAIL_QUIET = Duration.ofSeconds(5);
  private static final Duration LONGEST_TAIL = Duration.ofMinutes(2);

  private final World world;
  private final Scenario scenario;
  private final Network network;
  private final List<Replica> replicas = new ArrayList<>();
  private final Injector injector;
  private final Settling settling;
  private final Conditions conditions;
  private final Permissions permissions;
  private final StatusCounts statusCounts;
  private final Waits waits;
  private final Steps steps;

  private Run(World world, Plan plan, List<Step> planned) {
    this.world = world;
    this.scenario = world.scenario();
    network = new Network(world);
    Leadership leadership = new Leadership();
    injector = new Injector(world, plan, replicas, leadership);
    network.interfereWith(injector);
    settling = new Settling(world, network, replicas, leadership);
    conditions = new Conditions(world, planned);
    permissions = new Permissions(world);
    waits = new Waits(world, settling);
    steps = new Steps(world, waits, conditions, replicas, permissions::judge);
    Workloads workloads = new Workloads(world);
    statusCounts = new StatusCounts(world, workloads);

    world.trace().subscribe(leadership);
    // Built-in checks go first: when one write breaks several, theirs is the verdict that names a cause.
    if (world.checks(BuiltinCheck.EXPECTATIONS)) {
      world.trace().subscribe(new Expectations(world));
    }
    if (world.checks(BuiltinCheck.SINGLE_LEADER)) {
      world.trace().subscribe(new SingleLeader(world, leadership));
    }
    if (workloads.areUnderTest()) {
      List.of(workloads, new PodLimits(world, workloads), new RolloutBounds(world, workloads))
          .forEach(world.trace()::subscribe);
    }
    List.of(permissions, settling, conditions).forEach(world.trace()::subscribe);
  }

  /** Runs a plan to its outcome, and gives the world as it ended, closed. */
  public static World execute(Scenario scenario, List<Program> programs, Plan plan, boolean findCallSites) {
    List<Step> planned = plan.moves().stream().map(move -> move.in(scenario)).toList();
    try (World world = new World(scenario, plan.seed(), findCallSites)) {
      Run run = new Run(world, plan, planned);
      run.setUp(programs);
      for (int i = 0; i < planned.size() && !world.isOver(); i++) {
        run.take(i, plan.moves().get(i), planned.get(i));
      }
      run.heal();
      run.judge();
      return world;
    }
  }

  private void setUp(List<Program> programs) {
    if (scenario.cluster().controllers()) {
      ControlPlane.start(world.server(),
          name -> new BuiltinInstance(world, network, world.newActor(name, name, false)).context(),
          BuiltinControllers.names().stream().filter(name -> !world.runsItsOwn(name)).collect(Collectors.toSet()),
          scenario.cluster().pods());
    }
    scenario.setup().forEach(steps::setUp);
    conditions.begin();
    for (Program program : programs) {
      for (int i = 0; i < program.controller().replicas(); i++) {
        replicas.add(new Replica(world, network, program, i));
      }
    }
    steps.startAll();
    injector.arm(0);
  }

  private void take(int index, Move move, Step step) {
    // The gap before the first step is counted from when there is a controller to race with.
    waits.until(() -> index > 0 || replicas.stream().anyMatch(r -> r.instance().isPresent()), Replica.LONGEST_START);
    network.pauseBeforeRequest(move.gap().beforeRequest());
    waits.until(network::hasPaused, move.gap().longest());
    network.pauseBeforeRequest(0);
    if (!world.isOver()) {
      injector.arm(index + 1);
      steps.take(move, step);
    }
  }

  private void heal() {
    waits.until(() -> settling.isQuiet(TAIL_QUIET) && !injector.awaitsTime(), () -> settling.quietAtNanos(TAIL_QUIET),
        waits.after(LONGEST_TAIL));
    injector.heal();
    waits.until(settling::hasHealed, waits.limit());
  }

  private void judge() {
    long limitNanos = waits.after(waits.limit());
    conditions.beginEventually();
    CacheConvergence caches = new CacheConvergence(world, replicas);
    long nextLookNanos = 0;
    while (!world.isOver()) {
      long notBefore = nextLookNanos;
      LongSupplier dueNanos = () -> Math.max(Math.max(notBefore, settling.quietAtNanos(Settling.QUIET)),
          Math.min(conditions.holdingSinceNanos(), limitNanos) + Settling.QUIET.toNanos());
      boolean settled = waits.until(() -> world.nanos() >= dueNanos.getAsLong() && settling.isQuiet(Settling.QUIET),
          dueNanos, limitNanos);
      replicas.forEach(Replica::checkForDeadlock);
      permissions.judge();
      conditions.requireKnownKinds();
      if (!settled) {
        judgeAtLimit();
      } else if (caches.look() && statusCounts.look()) {
        conditions.finishAlways();
        conditions.judgeEventually();
        world.judged(BuiltinCheck.SETTLES.label());
        world.judged(BuiltinCheck.DEADLOCK.label());
        world.conclude(new Outcome.Held());
      }
      nextLookNanos = waits.after(Settling.QUIET);
    }
  }

  private void judgeAtLimit() {
    settling.judgeAtLimit();
    conditions.judgeEventually();
    statusCounts.judgeAtLimit();
    waits.neverSettled();
  }
}
