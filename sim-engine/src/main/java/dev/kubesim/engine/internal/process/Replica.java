package dev.kubesim.engine.internal.process;

import dev.kubesim.agent.ProcessListener;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One Pod of a controller: a process that is started again, under the same name, whenever it ends. */
public final class Replica implements ProcessListener {
  public static final Duration SHORTEST_START = Duration.ofMillis(20);
  public static final Duration LONGEST_START = Duration.ofSeconds(1);

  /** A kubelet's back-off for a container that keeps exiting. */
  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);

  private final World world;
  private final Network network;
  private final Program program;
  private final String name;
  private @Nullable Instance instance;
  private Cancellable pendingStart = () -> {};
  private Duration backOff = FIRST_BACK_OFF;
  private boolean awaited;

  public Replica(World world, Network network, Program program, int index) {
    this.world = world;
    this.network = network;
    this.program = program;
    this.name = program.controller().name() + "-" + index;
  }

  public Optional<Instance> instance() {
    return Optional.ofNullable(instance);
  }

  /** Whether it is down or cut off through no act of its own, so that the run has yet to heal. */
  public boolean isImpaired() {
    return instance == null ? awaited : instance.link().isCutOff();
  }

  /** Kills the process if it is running, and starts another after {@code downtime}. */
  public void restart(Duration downtime) {
    if (instance != null) {
      checkForDeadlock();
      end("is killed");
    }
    startAfter(downtime, true);
  }

  public void checkForDeadlock() {
    instance().flatMap(Instance::deadlock).ifPresent(stacks -> world.deadlocked(name, stacks));
  }

  private void end(String how) {
    Instance ending = instance;
    instance = null;
    if (ending != null) {
      ending.kill();
      world.trace().add(new Event.Ended(ending.actor(), how));
    }
  }

  private void startAfter(Duration delay, boolean isAwaited) {
    awaited = isAwaited;
    pendingStart.cancel();
    pendingStart = world.loop().schedule(delay, this::start);
  }

  private void start() {
    Actor actor = world.newActor(program.controller().name(), name, true);
    world.trace().add(new Event.Started(actor));
    switch (program) {
      case Program.Java java -> instance = new JavaInstance(world, network, actor, java, this);
      case Program.Builtin builtin -> startOnKit(actor, "kube-system",
          context -> BuiltinControllers.start(builtin.name(), context, world.scenario().cluster().pods()));
      case Program.Kit kit -> startOnKit(actor, kit.controller().namespace(), context -> {
        try {
          Manager.start(actor.controller(), kit.definition().newInstance(), kit.controller().args(), context);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException(e);
        }
      });
    }
  }

  /** Several replicas elect a leader, as Kubernetes' own controllers do. */
  private void startOnKit(Actor actor, String leaseNamespace, Consumer<ControllerContext> starter) {
    BuiltinInstance started = new BuiltinInstance(world, network, actor);
    instance = started;
    if (program instanceof Program.Kit) {
      started.onUncaught(error -> {
        mainFailed(error);
        exited(1);
      });
    }
    ControllerContext context = started.context();
    Runnable work = () -> starter.accept(context);
    started.schedule(Duration.ZERO, program.controller().replicas() == 1
        ? work
        : new Election(context, new ObjectKey(leaseNamespace, actor.controller()), name + "_" + actor.number(), work,
            () -> exited(1))::campaign);
  }

  @Override
  public void logged(String line) {
    world.log(name, line);
  }

  @Override
  public void mainFailed(Throwable cause) {
    if (!isImpaired()) {
      world.mainFailed(program.controller().name(), cause);
    }
  }

  @Override
  public void exited(int status) {
    boolean wasCutOff = isImpaired();
    end("exits with status " + status);
    startAfter(wasCutOff ? FIRST_BACK_OFF : backOff, wasCutOff);
    if (!wasCutOff) {
      backOff = backOff.multipliedBy(2).compareTo(LONGEST_BACK_OFF) < 0 ? backOff.multipliedBy(2) : LONGEST_BACK_OFF;
    }
  }

  @Override
  public void unsupported(String what, String stack) {
    world.conclude(new Outcome.Unknown(name + " tried something that is not simulated: " + what, stack));
  }

  @Override
  public void spinning(String thread, String stack) {
    world
        .conclude(new Outcome.Unknown("thread \"" + thread + "\" of " + name + " is spinning: it never blocks", stack));
  }
}
