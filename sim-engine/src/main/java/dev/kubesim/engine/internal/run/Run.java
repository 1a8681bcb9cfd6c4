package dev.kubesim.engine.internal.run;

import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.engine.internal.check.CacheConvergence;
import dev.kubesim.engine.internal.check.Conditions;
import dev.kubesim.engine.internal.check.Expectations;
import dev.kubesim.engine.internal.check.Leadership;
import dev.kubesim.engine.internal.check.Settling;
import dev.kubesim.engine.internal.check.SingleLeader;
import dev.kubesim.engine.internal.fault.Injector;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.BuiltinInstance;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Takes one plan through its phases: set-up, steps under faults, healing, settling and judging. */
public final class Run {
  /** After the last step, faults go on until the cluster has been quiet this long, or for the longest tail. */
  private static final Duration TAIL_QUIET = Duration.ofSeconds(5);
  private static final Duration LONGEST_TAIL = Duration.ofMinutes(2);
  private static final Duration SHORTEST_START = Duration.ofMillis(20);
  private static final Duration LONGEST_START = Duration.ofSeconds(1);
  /** Bounds the time and memory of a run whose controller polls without a pause. */
  private static final int MOST_EVENTS = 300_000;
  private static final String RAISE_THE_LIMIT = "If that is as it should be, raise limits.settle in the scenario.";

  private final World world;
  private final Scenario scenario;
  private final Plan plan;
  private final Network network;
  private final List<Replica> replicas = new ArrayList<>();
  private final Injector injector;
  private final Settling settling;
  private final Conditions conditions;
  private final Writes writes;
  private final Choices starts;

  private Run(World world, Plan plan) {
    this.world = world;
    this.scenario = world.scenario();
    this.plan = plan;
    network = new Network(world);
    Leadership leadership = new Leadership();
    injector = new Injector(world, plan, replicas, leadership);
    network.interfereWith(injector);
    settling = new Settling(world, network, replicas, leadership);
    conditions = new Conditions(world);
    writes = new Writes(world, this::awaitOrSettle);
    starts = world.choices().stream("starts");
    world.trace().subscribe(leadership);
    // Built-in checks go first: when one write breaks several, theirs is the verdict that names a cause.
    if (world.checks(BuiltinCheck.EXPECTATIONS)) {
      world.trace().subscribe(new Expectations(world));
    }
    if (world.checks(BuiltinCheck.SINGLE_LEADER)) {
      world.trace().subscribe(new SingleLeader(world, leadership));
    }
    world.trace().subscribe(settling);
    world.trace().subscribe(conditions);
  }

  /** Runs a plan to its outcome, and gives the world as it ended, closed. */
  public static World execute(Scenario scenario, List<Program> programs, Plan plan, boolean findCallSites) {
    try (World world = new World(scenario, plan.seed(), findCallSites)) {
      Run run = new Run(world, plan);
      run.setUp(programs);
      for (int i = 0; i < scenario.steps().size() && !world.isOver(); i++) {
        run.take(i);
      }
      run.heal();
      run.judge();
      return world;
    }
  }

  private void setUp(List<Program> programs) {
    if (scenario.cluster().controllers()) {
      Set<String> underTest = programs.stream().filter(Program.Builtin.class::isInstance)
          .map(program -> ((Program.Builtin) program).name()).collect(Collectors.toSet());
      ControlPlane.start(world.server(),
          name -> new BuiltinInstance(world, network, world.newActor(name, name, false)).context(), underTest);
    }
    scenario.setup().forEach(manifest -> writes.apply(manifest, false));
    conditions.begin();
    for (Program program : programs) {
      for (int i = 0; i < program.controller().replicas(); i++) {
        replicas.add(new Replica(world, network, program, i));
      }
    }
    restartAll();
    injector.arm(0);
  }

  private void restartAll() {
    replicas.forEach(replica -> replica.restart(starts.acrossScales(SHORTEST_START, LONGEST_START)));
  }

  private void take(int index) {
    Gap gap = plan.gaps().get(index);
    // The gap before the first step is counted from when there is a controller to race with.
    runUntil(() -> index > 0 || replicas.stream().anyMatch(r -> r.instance().isPresent()), after(LONGEST_START));
    network.pauseBeforeRequest(gap.beforeRequest());
    runUntil(network::hasPaused, after(gap.longest()));
    network.pauseBeforeRequest(0);
    if (world.isOver()) {
      return;
    }
    switch (scenario.steps().get(index)) {
      case Step.Apply apply -> apply.manifests().forEach(manifest -> writes.apply(manifest, true));
      case Step.Scale scale -> writes.scale(scale);
      case Step.Patch patch -> writes.patch(patch);
      case Step.Delete delete -> writes.delete(delete);
      case Step.Restart _ -> {
        world.trace().add(new Event.Stepped("restarts the controllers", List.of()));
        restartAll();
      }
      case Step.Settle _ -> {
        if (!awaitOrSettle(() -> false) && !settling.isQuiet(Settling.QUIET)) {
          neverSettled();
        }
        replicas.forEach(Replica::checkForDeadlock);
      }
      case Step.Wait wait -> {
        injector.arm(index + 1);
        runUntil(() -> false, after(wait.duration()));
        return;
      }
    }
    injector.arm(index + 1);
  }

  /** Runs until {@code condition} holds, and says so, or until there is no point in waiting for it. */
  private boolean awaitOrSettle(BooleanSupplier condition) {
    runUntil(() -> condition.getAsBoolean() || settling.isQuiet(Settling.QUIET),
        () -> settling.quietAtNanos(Settling.QUIET), after(limit()));
    return condition.getAsBoolean();
  }

  private void heal() {
    runUntil(() -> settling.isQuiet(TAIL_QUIET) && !injector.awaitsTime(), () -> settling.quietAtNanos(TAIL_QUIET),
        after(LONGEST_TAIL));
    injector.heal();
    runUntil(settling::hasHealed, after(limit()));
  }

  private void judge() {
    long limitNanos = after(limit());
    conditions.beginEventually();
    CacheConvergence caches = new CacheConvergence(world, replicas);
    long nextLookNanos = 0;
    while (!world.isOver()) {
      long notBefore = nextLookNanos;
      LongSupplier dueNanos = () -> Math.max(Math.max(notBefore, settling.quietAtNanos(Settling.QUIET)),
          Math.min(conditions.holdingSinceNanos(), limitNanos) + Settling.QUIET.toNanos());
      boolean settled =
          runUntil(() -> world.nanos() >= dueNanos.getAsLong() && settling.isQuiet(Settling.QUIET), dueNanos,
              limitNanos);
      replicas.forEach(Replica::checkForDeadlock);
      conditions.requireKnownKinds();
      if (!settled) {
        judgeAtLimit();
      } else if (caches.look()) {
        conditions.finishAlways();
        conditions.judgeEventually();
        world.judged(BuiltinCheck.SETTLES.label());
        world.judged(BuiltinCheck.DEADLOCK.label());
        world.conclude(new Outcome.Held());
      }
      nextLookNanos = after(Settling.QUIET);
    }
  }

  private void judgeAtLimit() {
    settling.judgeAtLimit();
    conditions.judgeEventually();
    neverSettled();
  }

  private void neverSettled() {
    settling.judgeAtLimit();
    settling.unfinished(Settling.QUIET).filter(work -> world.nanos() - work.startNanos() >= Settling.QUIET.toNanos())
        .ifPresent(work -> world.conclude(new Outcome.Unknown(
            "reconcile #" + work.number() + work.subject().map(of -> " of " + of.kind() + " " + of.key()).orElse("")
                + " began at " + Phrases.seconds(work.startNanos()) + " in " + work.actor().name()
                + ", and had not returned by " + Phrases.seconds(world.nanos()),
            RAISE_THE_LIMIT)));
    world.conclude(new Outcome.Unknown("the cluster was still changing after " + Phrases.seconds(limit())
        + " of virtual time", RAISE_THE_LIMIT));
  }

  /** The limit is for coming to rest; staying at rest takes its own time on top. */
  private Duration limit() {
    return scenario.limits().settle().plus(Settling.QUIET);
  }

  private long after(Duration duration) {
    return world.nanos() + duration.toNanos();
  }

  private boolean runUntil(BooleanSupplier done, long limitNanos) {
    return runUntil(done, () -> limitNanos, limitNanos);
  }

  /**
   * Steps the simulation until {@code done}, and says so, or until the limit or an outcome. The clock jumps from one
   * event to the next, so {@code dueNanos} says when {@code done} may come true with no event at all.
   */
  private boolean runUntil(BooleanSupplier done, LongSupplier dueNanos, long limitNanos) {
    while (!world.isOver() && !done.getAsBoolean()) {
      long due = dueNanos.getAsLong();
      long stopNanos = due > world.nanos() ? Math.min(due, limitNanos) : limitNanos;
      if (!world.machine().step(stopNanos) && world.nanos() >= limitNanos) {
        return done.getAsBoolean();
      }
      if (world.trace().entries().size() > MOST_EVENTS) {
        settling.judgeAtLimit();
        world.conclude(new Outcome.Unknown("the run passed " + MOST_EVENTS + " events by "
            + Phrases.seconds(world.nanos()) + " without settling", "A controller may be polling without a pause."));
      }
    }
    return !world.isOver();
  }
}
