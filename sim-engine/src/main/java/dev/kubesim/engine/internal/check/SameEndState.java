package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Faults change neither the number of objects of a kind that the controllers wrote, nor a field that they wrote. */
final class SameEndState implements Comparison {
  private final boolean applies;
  private final boolean everyStepWaited;

  SameEndState(Scenario scenario, boolean faulted, boolean everyStepWaited) {
    this.everyStepWaited = everyStepWaited;
    this.applies = faulted && !scenario.ignored().contains(BuiltinCheck.END_STATE)
        && (everyStepWaited || scenario.steps().stream().noneMatch(Step.Generate.class::isInstance));
  }

  @Override
  public boolean appliesTo(EndState state) {
    return applies;
  }

  /** A step that did not wait may rightly have overtaken the one before. */
  @Override
  public Optional<String> asAdvice(Outcome.Broken difference) {
    return everyStepWaited
        ? Optional.empty()
        : Optional.of("faults changed the end state; with a settle between all steps, kubesim would require "
            + difference.expected());
  }

  @Override
  public void noteJudged(EndState state, Notes notes) {
    if (applies && everyStepWaited) {
      notes.judged(BuiltinCheck.END_STATE);
    }
  }

  @Override
  public List<Outcome.Broken> differences(EndState state, Baseline baseline) {
    EndState model = baseline.calm().getFirst();
    List<Outcome.Broken> found = new ArrayList<>();
    for (ResourceType type : Stream.concat(state.written().keySet().stream(), model.written().keySet().stream())
        .distinct().sorted(Comparator.comparing(ResourceType::kind).thenComparing(ResourceType::group)).toList()) {
      if (baseline.all().anyMatch(it -> it.count(type) != model.count(type))) {
        continue;
      }
      String kinds = Phrases.plural(type.kind());
      if (state.count(type) != model.count(type)) {
        // A process may leave a record of each of its lives, and only those that are not children tell that apart.
        if (state.count(type) < model.count(type) || state.written().get(type) == null || state.families().keySet()
            .stream().anyMatch(family -> family.type().equals(type) && state.count(family) > model.count(family))) {
          found.add(difference(Compared.count(type, object -> Kinds.isLive(type, object)), "the number of " + kinds,
              "" + model.count(type), "" + state.count(type)));
        }
        continue;
      }
      Stream.of(state, model).flatMap(it -> it.written().getOrDefault(type, Set.of()).stream())
          .filter(path -> state.differsFrom(model, type, path)
              && !baseline.varies(type, path) && !baseline.restless().contains(new EndState.Field(type, path)))
          .sorted().findFirst()
          .ifPresent(path -> found
              .add(difference(state.unlike(model, type, path), path.substring(1) + " of the " + kinds,
                  EndState.shown(model.values(type, path)), EndState.shown(state.values(type, path)))));
    }
    return found;
  }

  private static Outcome.Broken difference(Compared compared, String what, String expected, String found) {
    return Violation.atTheEnd(BuiltinCheck.END_STATE, what + " to end as with no faults: " + expected, found, compared);
  }
}
