package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Library;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Who takes part in a run, and what each of them runs. */
public final class Actors {
  private static final Pattern TEMPLATE_HASH = Pattern.compile("-\\w{6,10}(-\\w{5})$");

  private final Scenario scenario;
  private final Map<Actor, Controller> controllers = new HashMap<>();
  private final Map<Actor, Map<Library, String>> releases = new HashMap<>();
  private final Map<String, Integer> namesakes = new HashMap<>();
  private int actors;

  Actors(Scenario scenario) {
    this.scenario = scenario;
  }

  public Actor newActor(String controller, String name, boolean underTest) {
    // The hash in a Pod's name changes with any value in its template, and the schedule should not.
    String stable = TEMPLATE_HASH.matcher(name).replaceFirst("$1");
    return new Actor(controller, name, ++actors, underTest,
        Trace.mix(stable.hashCode(), namesakes.merge(stable, 1, Integer::sum)));
  }

  /** The scenario's controller that a process under test belongs to. */
  public Controller controllerOf(Actor actor) {
    return Objects.requireNonNull(controllers.get(actor));
  }

  /** Says what a process under test runs, which a step may have changed from what the scenario began with. */
  public void runsAs(Actor actor, Controller controller) {
    controllers.put(actor, controller);
  }

  /** Whether the cluster runs this built-in controller itself, out of the reach of faults. */
  public boolean runsItsOwn(String builtin) {
    return scenario.cluster().controllers() && !scenario.cluster().without().contains(builtin)
        && scenario.controllers().stream().noneMatch(it -> it.program().equals(new Controller.Builtin(builtin)));
  }

  /** Whether it is a controller under test that is not one of kubesim's own. */
  public boolean isUsers(Actor actor) {
    return actor.underTest() && !(controllerOf(actor).program() instanceof Controller.Builtin);
  }

  /** The release of each known library that a process has been seen to use. */
  public Map<Library, String> releases(Actor actor) {
    return releases.computeIfAbsent(actor, _ -> new EnumMap<>(Library.class));
  }
}
