package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import java.util.Set;

/**
 * What a checker judges, and what it needs to see. It is left out of a run that cannot show that, or that ignores all
 * its checks, which are then reported as not applicable.
 *
 * @param checks the built-in checks that it can break; none for a scenario's own, and for advice
 * @param notesEvenIfIgnored whether it is asked all the same, for the sake of its notes
 */
public record Scope(Set<BuiltinCheck> checks, Set<Sight> needs, boolean notesEvenIfIgnored) {
  public static Scope of(BuiltinCheck... checks) {
    return new Scope(Set.of(checks), Set.of(), false);
  }

  public Scope needing(Sight... sights) {
    return new Scope(checks, Set.of(sights), notesEvenIfIgnored);
  }

  Scope notingEvenIfIgnored() {
    return new Scope(checks, needs, true);
  }

  public boolean appliesTo(WorldView world) {
    boolean ignored = !checks.isEmpty() && world.scenario().ignored().containsAll(checks);
    return (notesEvenIfIgnored || !ignored) && needs.stream().allMatch(sight -> sight.isIn(world));
  }

  /** Whether this violation is of one of its checks that the scenario ignores. */
  public boolean isIgnored(Outcome.Broken violation, Scenario scenario) {
    return scenario.ignored().stream()
        .anyMatch(ignored -> checks.contains(ignored) && ignored.label().equals(violation.check()));
  }
}
