package dev.kubesim.engine.internal.process;

import dev.kubesim.agent.ProcessListener;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.BuiltinControllers;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.runtime.Cancellable;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
  private boolean paused;
  /** Set while it waits for the replica that it replaces to go. */
  private boolean heldBack;
  /** Set once it has been asked to stop: what follows its exit. */
  private @Nullable Runnable afterExit;
  private boolean retiring;

  public Replica(World world, Network network, Program program, int index) {
    this(world, network, program, program.controller().name() + "-" + index);
  }

  private Replica(World world, Network network, Program program, String name) {
    this.world = world;
    this.network = network;
    this.program = program;
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** Another Pod of the same controller, which starts now or else once it is {@linkplain #release released}. */
  public Replica successor(boolean startNow) {
    Replica next = new Replica(world, network, program, name + "-new");
    next.heldBack = !startNow;
    next.restart(SHORTEST_START);
    return next;
  }

  public void release() {
    if (heldBack) {
      heldBack = false;
      restart(SHORTEST_START);
    }
  }

  /** After {@code delay}, shuts it down for good. */
  public void retire(Duration delay, Runnable whenGone) {
    retiring = true;
    afterExit = whenGone;
    pendingStart = world.loop().schedule(delay, this::signal);
  }

  /** Shuts it down, and starts it again after {@code downtime}. */
  public void terminate(Duration downtime) {
    afterExit = () -> startAfter(downtime, true);
    signal();
  }

  private void signal() {
    if (instance != null && !instance.terminate()) {
      exited(0);
    }
  }

  public void pause(Duration duration) {
    Instance frozen = instance().orElseThrow();
    paused = true;
    frozen.setPaused(true);
    world.disturbedFor(duration);
    world.loop().schedule(duration, () -> {
      if (frozen.equals(instance)) {
        paused = false;
        frozen.setPaused(false);
      }
    });
  }

  public Optional<Instance> instance() {
    return Optional.ofNullable(instance);
  }

  /** Whether it is down, stopping, frozen or cut off through no act of its own, so that the run has yet to heal. */
  public boolean isImpaired() {
    return instance == null ? awaited : paused || afterExit != null || instance.link().isCutOff();
  }

  /** Kills the process if it is running, and starts another after {@code downtime}. */
  public void restart(Duration downtime) {
    if (instance != null) {
      checkForDeadlock();
      end("is killed", OptionalInt.empty());
    }
    if (!retiring) {
      afterExit = null;
    }
    if (!hasFinishedStopping()) {
      startAfter(downtime, true);
    }
  }

  private boolean hasFinishedStopping() {
    Runnable next = afterExit;
    afterExit = null;
    if (next != null) {
      pendingStart.cancel();
      next.run();
    }
    return next != null;
  }

  public void checkForDeadlock() {
    instance().flatMap(Instance::deadlock).ifPresent(stacks -> world.deadlocked(name, stacks));
  }

  private void end(String how, OptionalInt status) {
    Instance ending = instance;
    instance = null;
    paused = false;
    if (ending != null) {
      ending.kill();
      world.trace().add(new Event.Ended(ending.actor(), how, status));
    }
  }

  private void startAfter(Duration delay, boolean isAwaited) {
    awaited = isAwaited;
    pendingStart.cancel();
    if (!heldBack) {
      pendingStart = world.loop().schedule(delay, this::start);
    }
  }

  private void start() {
    Actor actor = world.newActor(program.controller().name(), name, true);
    world.trace().add(new Event.Started(actor));
    switch (program) {
      case Program.Java java -> {
        world.judged(BuiltinCheck.UNCAUGHT_EXCEPTION);
        instance = new JavaInstance(world, network, actor, java, this);
      }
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
  public void lackedProgram(String program) {
    world.warn(this.program.controller().name() + " tried to start the program \"" + program
        + "\", and got the IOException of an image that lacks it; if its image has it, what it does was not tested");
  }

  /** A thread may well end of being interrupted, or while its process is on the way out. */
  @Override
  public void threadFailed(String thread, Throwable cause) {
    List<Throwable> chain = Errors.chain(cause);
    if (isImpaired()
        || chain.stream().anyMatch(it -> it instanceof InterruptedException || it instanceof InterruptedIOException)) {
      return;
    }
    chain.stream().flatMap(error -> Stream.of(error.getStackTrace()))
        .filter(frame -> KnownLibraries.isApplication(frame.getClassName())).findFirst()
        .ifPresentOrElse(frame -> world.breaks(new Outcome.Broken(BuiltinCheck.UNCAUGHT_EXCEPTION.label(),
            "no thread to be killed by an exception",
            "thread \"" + thread + "\" of " + name + " died at " + Phrases.seconds(world.nanos()) + " of "
                + Phrases.shortened(Errors.summary(cause)),
            "", false, Optional.empty(),
            Optional.of(
                new Failure.Hint(frame.getFileName() + ":" + frame.getLineNumber() + " throws, and nothing catches it.",
                    "catch errors around each piece of work, and queue it again.")))),
            () -> world.advice().add("a library's thread in " + program.controller().name() + " died of "
                + cause.getClass().getSimpleName()));
  }

  @Override
  public void exited(int status) {
    boolean wasCutOff = isImpaired();
    end("exits with status " + status, OptionalInt.of(status));
    if (hasFinishedStopping()) {
      return;
    }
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
