package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Outcome;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Judges the settled cluster by what a {@link Comparison} found wrong when the same run was made before. */
public record SettledEndState(Supplier<EndState> state,
    Function<EndState, Optional<Outcome.Broken>> difference) implements Checker {
  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement whenSettled() {
    return Judgement.unlessPutRight(difference.apply(state.get()));
  }
}
