package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A process stays up, unless a fault or a step ends it. */
final class CrashLoops implements Checker {
  private static final int LOOP = 2;
  /** Longer than a kubelet's longest back-off. */
  private static final Duration RECENT = Duration.ofMinutes(6);

  /** The lives of one replica. */
  private static final class Lives {
    final String controller;
    long startNanos;
    boolean running;
    boolean disturbed;
    int exits;
    int status;
    Event.@Nullable Ended lastExit;
    long exitNanos;
    long lastedNanos;

    Lives(String controller) {
      this.controller = controller;
    }
  }

  private final WorldView world;
  private final Notes notes;
  private final Map<String, Lives> replicas = new LinkedHashMap<>();
  private final Set<String> lasted = new HashSet<>();
  private final Set<String> active = new HashSet<>();

  CrashLoops(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Recovery.SCOPE;
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Started(Actor actor) when world.actors().isUsers(actor) -> {
        Lives lives = replicas.computeIfAbsent(actor.name(), _ -> new Lives(actor.controller()));
        lives.startNanos = entry.nanos();
        lives.running = true;
        lives.disturbed = entry.nanos() < world.disturbances().untilNanos();
      }
      case Event.Faulted faulted when faulted.fault().kind() != FaultKind.WATCH_DELAY ->
        replicas.values().forEach(lives -> lives.disturbed = true);
      case Event.Ended end when replicas.containsKey(end.actor().name()) ->
        ended(replicas.get(end.actor().name()), end);
      case Event.Served served when !served.refusal().isEmpty() -> {
        // It is no sign of having started.
      }
      default -> entry.event().by().ifPresent(actor -> active.add(actor.controller()));
    }
    return Judgement.HOLDS;
  }

  private void ended(Lives lives, Event.Ended end) {
    noteIfLasted(lives);
    lives.running = false;
    if (end.status().isPresent() && !lives.disturbed) {
      lives.exits++;
      lives.status = end.status().getAsInt();
      lives.lastExit = end;
      lives.exitNanos = world.nanos();
      lives.lastedNanos = world.nanos() - lives.startNanos;
    }
  }

  private void noteIfLasted(Lives lives) {
    if (lives.running && world.nanos() - lives.startNanos >= Activity.QUIET.toNanos() / 2) {
      lasted.add(lives.controller);
    }
  }

  /** A life is out of the loop once it has well outlasted the one before. */
  private boolean isLooping(Lives lives) {
    boolean outlasts =
        lives.running && world.nanos() - lives.startNanos > 2 * lives.lastedNanos + Activity.QUIET.toNanos() / 2;
    return lives.exits >= LOOP && !outlasts && world.nanos() - lives.exitNanos < RECENT.toNanos();
  }

  @Override
  public Judgement whenSettled() {
    for (Map.Entry<String, Lives> replica : replicas.entrySet()) {
      Lives lives = replica.getValue();
      if (isLooping(lives) && lives.status != 0) {
        return new Judgement.UndecidedUntilLimit(Violation
            .atTheEnd(BuiltinCheck.RECOVERS, replica.getKey() + " to stay up",
                "it has exited " + lives.exits + " times, last at " + Phrases.seconds(lives.exitNanos) + " with status "
                    + lives.status,
                Witness.at(Objects.requireNonNull(lives.lastExit)))
            .withDetails(Symptoms.troubleOf(world, lives.controller))
            .because("something that is still there after a restart ends the process each time.",
                "handle the error above where it happens, so that one object cannot stop the controller."));
      }
    }
    return Judgement.HOLDS;
  }

  @Override
  public void afterRun(Outcome outcome) {
    replicas.values().forEach(this::noteIfLasted);
    for (Lives lives : replicas.values()) {
      String name = "lives of " + lives.controller;
      if (lasted.contains(lives.controller)) {
        notes.note(name, Miss.NONE);
      } else if (lives.exits >= LOOP && lives.status != 0) {
        notes.note(name, Recovery.neverWorked(lives.controller,
            "it exits with status " + lives.status + " soon after every start",
            Symptoms.troubleOf(world, lives.controller)));
      } else if (lives.exits >= LOOP) {
        notes.note(name, Miss.warning(lives.controller + " ends soon after every start, so its Pod would be in"
            + " CrashLoopBackOff; keep a thread that is no daemon running"));
      }
    }
    List<Controller> controllers = world.scenario().controllers();
    for (Controller controller : controllers) {
      String name = "start of " + controller.name();
      if (active.contains(controller.name())) {
        notes.note(name, Miss.NONE);
      } else if (controllers.size() > 1 && !(controller.program() instanceof Controller.Builtin)) {
        notes.note(name, Recovery.neverWorked(controller.name(), "it never got as far as using the API server",
            Symptoms.troubleOf(world, controller.name())));
      }
    }
  }
}
