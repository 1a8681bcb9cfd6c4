package dev.kubesim.engine.internal.process;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One Pod of a controller: a process that is started again, under the same name, whenever it ends. */
public final class Replica {
  public static final Duration SHORTEST_START = Duration.ofMillis(20);
  public static final Duration LONGEST_START = Duration.ofSeconds(1);

  /** A kubelet's back-off for a container that keeps exiting, which it forgets after a long enough run. */
  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(10);
  /** The first restart has no back-off, and waits only for the kubelet to notice. */
  private static final Duration AT_ONCE = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofMinutes(5);
  private static final Duration HEALTHY_RUN = Duration.ofMinutes(10);
  /** How often a kubelet tries a container that lacks a ConfigMap or a Secret. */
  private static final Duration RETRY = Duration.ofSeconds(10);
  private static final Duration USUAL_GRACE = Duration.ofSeconds(30);
  private static final int SIGKILL_STATUS = 137;

  private final World world;
  private final Launcher launcher;
  private final String name;

  private final Lifecycle lifecycle;
  private Program program;
  private @Nullable Instance instance;
  private Cancellable pendingStart = () -> {};
  private Duration backOff = AT_ONCE;
  private long startedNanos;
  private boolean awaited;
  private boolean paused;
  /** Set while it waits for the replica that it replaces to go, or for its Node to come back. */
  private boolean heldBack;
  /** Set once it has been asked to stop: what follows its exit. */
  private @Nullable Runnable afterExit;
  private boolean retiring;
  private @Nullable Sentence sentence;
  private Optional<String> lack = Optional.empty();

  /**
   * Why the kubelet is stopping this life.
   *
   * @param deserved false if a fault had made it unwell
   * @param counts whether it is an exit of its own making, as those of a crash loop are
   */
  private record Sentence(String how, boolean deserved, boolean counts) {}

  /** One of a controller that has no Deployment. */
  public Replica(World world, Launcher launcher, Program program, int index) {
    this(world, launcher, program, program.controller().name() + "-" + index, Lifecycle.UNOBSERVED);
  }

  public Replica(World world, Launcher launcher, Program program, String name, Lifecycle lifecycle) {
    this.world = world;
    this.launcher = launcher;
    this.program = program;
    this.name = name;

    this.lifecycle = lifecycle;
  }

  public String name() {
    return name;
  }

  public Program program() {
    return program;
  }

  /** What it lacked when it last tried to start. */
  public Optional<String> lack() {
    return lack;
  }

  /** Another Pod of the same controller, which starts now or else once it is {@linkplain #release released}. */
  public Replica successor(boolean startNow) {
    Replica next = new Replica(world, launcher, program, name + "-new", Lifecycle.UNOBSERVED);
    next.heldBack = !startNow;
    next.restart(SHORTEST_START);
    return next;
  }

  /** Kills it, and keeps it down until it is {@linkplain #release released}. */
  public void holdDown() {
    heldBack = true;
    restart(SHORTEST_START);
  }

  public void release() {
    if (heldBack) {
      heldBack = false;
      restart(SHORTEST_START);
    }
  }

  /** After {@code delay}, shuts it down for good. */
  public void retire(Duration delay, Runnable whenGone) {
    retire(whenGone);
    pendingStart = world.loop().schedule(delay, () -> signal(USUAL_GRACE));
  }

  /** This life is its last. If it is not running, it has gone now. */
  public void retire(Runnable whenGone) {
    retiring = true;
    afterExit = whenGone;
    if (instance == null) {
      hasFinishedStopping();
    }
  }

  /** Shuts it down, and starts it again after {@code downtime}. */
  public void terminate(Duration downtime) {
    afterExit = () -> startAfter(downtime, true);
    signal(USUAL_GRACE);
  }

  /** Shuts it down, and starts {@code next} in its place after {@code downtime}. */
  public void replace(Program next, Duration downtime) {
    program = next;
    backOff = AT_ONCE;
    if (instance == null) {
      restart(downtime);
    } else if (afterExit == null) {
      terminate(downtime);
    }
  }

  /**
   * The kubelet is about to stop it for being unwell, and to start it again after a back-off.
   *
   * @param counts whether that is to count as an exit of its own making, unless a fault is to blame
   */
  public void condemn(String how, boolean counts) {
    boolean deserved = !isImpaired();
    sentence = new Sentence(how, deserved, deserved && counts);
    if (afterExit == null) {
      afterExit = () -> startAgain(deserved);
    }
  }

  /** Sends SIGTERM. Its shutdown hooks have {@code grace} to run in. */
  public void signal(Duration grace) {
    if (instance != null && !instance.terminate(grace)) {
      exited(0);
    }
  }

  /** Sends SIGKILL to a process that has been asked to stop. */
  public void kill() {
    checkForDeadlock();
    end("is killed", OptionalInt.empty(), false);
    hasFinishedStopping();
  }

  public void pause(Duration duration) {
    Instance frozen = instance().orElseThrow();
    paused = true;
    frozen.setPaused(true);
    world.disturbances().disturbedFor(duration);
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
    return instance == null ? awaited : paused || afterExit != null || instance.isCutOff();
  }

  /** Kills the process if it is running, and starts another after {@code downtime}. */
  public void restart(Duration downtime) {
    if (!retiring) {
      afterExit = () -> startAfter(downtime, true);
    }
    sentence = null;
    kill();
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

  /** Puts a deadlock of its process in the trace, if there is one. */
  public void checkForDeadlock() {
    Instance running = instance;
    if (running != null) {
      running.deadlock().ifPresent(stacks -> world.trace().add(new Event.Deadlocked(running.actor(), stacks)));
    }
  }

  /** {@code status} is empty if it was killed. */
  private void end(String how, OptionalInt status, boolean byItself) {
    Instance ending = instance;
    Sentence served = sentence;
    instance = null;
    sentence = null;
    paused = false;
    if (ending != null) {
      int code = status.orElse(SIGKILL_STATUS);
      ending.kill();
      world.trace().add(served == null
          ? new Event.Ended(ending.actor(), how, status)
          : new Event.Ended(ending.actor(), served.how(),
              served.counts() ? OptionalInt.of(code) : OptionalInt.empty()));
      lifecycle.ended(code, served == null ? byItself : served.deserved());
    }
  }

  private void startAfter(Duration delay, boolean isAwaited) {
    awaited = isAwaited;
    pendingStart.cancel();
    if (!heldBack) {
      pendingStart = world.loop().schedule(delay, this::start);
    }
  }

  private void startAgain(boolean backsOff) {
    if (world.nanos() - startedNanos >= HEALTHY_RUN.toNanos()) {
      backOff = AT_ONCE;
    }
    startAfter(backsOff ? backOff : AT_ONCE, !backsOff);
    if (backsOff) {
      backOff = backOff.equals(AT_ONCE)
          ? FIRST_BACK_OFF
          : Collections.min(List.of(backOff.multipliedBy(2), LONGEST_BACK_OFF));
    }
  }

  private void start() {
    try {
      instance = launcher.launch(this);
      lack = Optional.empty();
      lifecycle.started();
    } catch (Unstartable lacking) {
      lack = Optional.ofNullable(lacking.getMessage());
      lack.ifPresent(lifecycle::cannotStart);
      startAfter(RETRY, false);
    }
  }

  /** For its launcher, once nothing is lacking. {@code controller} is its program's, with the account of its Pod. */
  public Actor beginLife(Controller controller) {
    Actor actor = world.actors().newActor(controller.name(), name, true);
    world.actors().runsAs(actor, controller);
    startedNanos = world.nanos();
    world.trace().add(new Event.Started(actor));
    return actor;
  }

  /** Its main method threw, and it exits next. That is to be expected of a process that a fault has struck. */
  public void mainFailed(Throwable cause, String summary) {
    if (!isImpaired()) {
      world.notes().advise("the main method of " + program.controller().name() + " threw " + summary);
      world.logs().mainFailed(program.controller().name(), cause);
    }
  }

  public void exited(int status) {
    boolean byItself = !isImpaired();
    end("exits with status " + status, OptionalInt.of(status), byItself);
    if (!hasFinishedStopping()) {
      startAgain(byItself);
    }
  }
}
