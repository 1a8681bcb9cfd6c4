package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.ContainerRuntime.Exit;
import dev.kubesim.controllers.ContainerRuntime.Running;
import dev.kubesim.controllers.ContainerRuntime.Waiting;
import dev.kubesim.engine.internal.process.Launcher;
import dev.kubesim.engine.internal.process.Lifecycle;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The container of one Pod that is a controller's process. It probes the process, and stops it with the Pod. */
final class HostedContainer implements ContainerRuntime.Container, Lifecycle, Prober.Listener {
  /** What a kubelet gives a container however little grace its Pod was left. */
  private static final Duration LEAST_GRACE = Duration.ofSeconds(2);
  /** After this many lives in a row that never got well, nothing more is to be learnt by waiting for its probes. */
  private static final int PATIENCE = 2;

  private final World world;
  private final Sockets sockets;
  private final List<Replica> replicas;
  private final Controller controller;
  private final Sandbox sandbox;
  private final Replica replica;
  private final Runnable changed;
  private final Map<Prober.Kind, Prober> probers = new EnumMap<>(Prober.Kind.class);
  private final List<Cancellable> stopping = new ArrayList<>();
  private ContainerRuntime.Phase phase = new Waiting("ContainerCreating", "");
  private Optional<Exit> lastExit = Optional.empty();
  private int runs;
  private int unwellLives;
  /** What each probe that has ended a life, and has never passed, said. */
  private final Map<Prober.Kind, String> fatal = new EnumMap<>(Prober.Kind.class);
  /** The probes that have ever passed. */
  private final Set<Prober.Kind> proven = EnumSet.noneOf(Prober.Kind.class);
  private boolean hasBeenReady;
  private boolean admitted;
  private boolean removed;
  private boolean nodeIsDown;

  /** It is one of {@code replicas} from when it is admitted until it has stopped for good. */
  HostedContainer(World world, Sockets sockets, List<Replica> replicas, Program program, Sandbox sandbox,
      Launcher launcher, Runnable changed) {
    this.world = world;
    this.sockets = sockets;
    this.replicas = replicas;
    this.controller = program.controller();
    this.sandbox = sandbox;
    this.changed = changed;
    this.replica = new Replica(world, launcher, program, Metadata.name(sandbox.pod()), this);
  }

  Sandbox sandbox() {
    return sandbox;
  }

  Replica replica() {
    return replica;
  }

  JsonObject spec() {
    return sandbox.container(controller);
  }

  @Override
  public void admit() {
    if (!admitted && !removed) {
      admitted = true;
      replicas.add(replica);
      replica.restart(Replica.SHORTEST_START);
    }
  }

  @Override
  public ContainerRuntime.State state() {
    return new ContainerRuntime.State(runs, phase, lastExit);
  }

  boolean isRemoved() {
    return removed;
  }

  boolean hasBeenReady() {
    return hasBeenReady;
  }

  boolean isReady() {
    return phase instanceof Running running && running.ready();
  }

  /** Whether it is ready, and is not just between two failures of a probe. */
  boolean isWell() {
    return isReady() && (fatal.isEmpty() || unwellLives < PATIENCE);
  }

  /** What keeps it from being well. One that falls ill again and again is left to the checks, as a crash loop. */
  Optional<String> complaint() {
    return fatal.values().stream().findFirst()
        .or(() -> Optional.of(phase instanceof Running running && stopping.isEmpty() ? running.complaint() : ""))
        .filter(text -> !text.isEmpty());
  }

  private void enter(ContainerRuntime.Phase next) {
    if (!next.equals(phase)) {
      phase = next;
      hasBeenReady |= isReady();
      changed.run();
    }
  }

  @Override
  public void started() {
    runs++;
    boolean started = Prober.Kind.STARTUP.in(spec()).isEmpty();
    enter(new Running(world.loop().instant(), false, false, ""));
    if (spec().object("lifecycle").has("postStart")) {
      Sandbox.notModelled(world, controller, "its postStart hook is not run");
    }
    if (started) {
      passed(Prober.Kind.STARTUP);
    } else {
      probe(Prober.Kind.STARTUP, Duration.ZERO);
    }
  }

  private void probe(Prober.Kind kind, Duration age) {
    if (!kind.in(spec()).isEmpty()) {
      probers.put(kind, new Prober(handlers(), kind, age, this));
    }
  }

  private Handlers handlers() {
    return new Handlers(world, sockets, replica.instance().orElseThrow().actor(), spec());
  }

  private void stopProbing() {
    probers.values().forEach(Prober::cancel);
    probers.clear();
  }

  @Override
  public void passed(Prober.Kind kind) {
    if (!(phase instanceof Running running)) {
      return;
    }
    fatal.remove(kind);
    proven.add(kind);
    if (fatal.isEmpty() && kind != Prober.Kind.STARTUP) {
      unwellLives = 0;
    }
    if (kind == Prober.Kind.STARTUP) {
      stopProbing();
      Duration age = Duration.between(running.since(), world.loop().instant());
      probe(Prober.Kind.LIVENESS, age);
      probe(Prober.Kind.READINESS, age);
      enter(new Running(running.since(), true, !probers.containsKey(Prober.Kind.READINESS), ""));
    } else if (kind == Prober.Kind.READINESS) {
      enter(new Running(running.since(), true, true, ""));
    }
  }

  @Override
  public void failed(Prober.Kind kind, String complaint) {
    if (!(phase instanceof Running running)) {
      return;
    }
    enter(new Running(running.since(), running.started(), false, complaint));
    if (kind != Prober.Kind.READINESS) {
      // A process that a fault has frozen or cut off is not to blame.
      if (!replica.isImpaired()) {
        if (!proven.contains(kind)) {
          fatal.put(kind, complaint);
        }
        world.notes().warn("the kubelet restarted " + controller.name() + ". " + complaint);
      }
      replica.checkForDeadlock();
      // A probe that has never passed may be asking for what the scenario does not provide.
      replica.condemn("is stopped, since its " + kind.label() + " failed", proven.contains(kind));
      stop(kind.in(spec()).integer("terminationGracePeriodSeconds",
          sandbox.pod().object("spec").integer("terminationGracePeriodSeconds", 30)));
    }
  }

  @Override
  public void undecidedFor(Duration delay) {
    if (unwellLives < PATIENCE) {
      world.disturbances().disturbedFor(delay);
    }
  }

  /** Runs the preStop hook, sends SIGTERM, and kills the process if it outlasts the grace period. */
  private void stop(long graceSeconds) {
    if (replica.instance().isEmpty()) {
      return;
    }
    stopProbing();
    Duration grace = Collections.max(List.of(Duration.ofSeconds(graceSeconds), LEAST_GRACE));
    // Its hooks are not cut short before the kill.
    Duration longer = grace.plus(LEAST_GRACE);
    JsonObject hook = spec().object("lifecycle").object("preStop");
    if (stopping.isEmpty() && !hook.isEmpty()) {
      stopping.add(handlers().run(hook, "preStop hook", grace, _ -> replica.signal(longer)));
    } else if (stopping.isEmpty()) {
      stopping.add(world.loop().schedule(Duration.ZERO, () -> replica.signal(longer)));
    }
    stopping.add(world.loop().schedule(grace, replica::kill));
  }

  /** Its Pod has been deleted, or has failed. A later call may shorten the grace period. */
  void remove(long graceSeconds) {
    if (!removed) {
      removed = true;
      replica.retire(() -> replicas.remove(replica));
    }
    stop(graceSeconds);
  }

  /** A Node that fails takes its processes with it, and starts them again when it is back. */
  void nodeIs(boolean down) {
    if (admitted && down != nodeIsDown) {
      nodeIsDown = down;
      if (down) {
        replica.holdDown();
      } else if (!removed) {
        replica.release();
      }
    }
  }

  @Override
  public void ended(int status, boolean byItself) {
    stopProbing();
    stopping.forEach(Cancellable::cancel);
    stopping.clear();
    unwellLives += byItself ? 1 : 0;
    if (phase instanceof Running running) {
      lastExit = Optional.of(new Exit(status, running.since(), world.loop().instant()));
    }
    enter(new Waiting("CrashLoopBackOff", "back-off restarting failed container=" + spec().text("name")));
  }

  @Override
  public void cannotStart(String why) {
    enter(new Waiting("CreateContainerConfigError", why));
  }
}
