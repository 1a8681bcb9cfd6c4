package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The outcome of a run, once anything has decided it. */
public final class Ending {
  private final Trace trace;
  private final List<Runnable> lastLooks = new ArrayList<>();
  private @Nullable Outcome outcome;
  private boolean reserved;

  Ending(Trace trace) {
    this.trace = trace;
  }

  /** Ends the run. The first outcome stands. */
  public void conclude(Outcome reached) {
    if (outcome == null && !reserved) {
      outcome = reached;
      lastLooks.forEach(Runnable::run);
      trace.close();
    }
  }

  /** Settles which check has broken, but lets the run go on until the result is called, to show how far it goes. */
  public Consumer<Outcome> reserveOutcome() {
    reserved = true;
    return reached -> {
      reserved = false;
      conclude(reached);
    };
  }

  /** Runs {@code look} as the run ends, when it can still warn. */
  public void atEnd(Runnable look) {
    lastLooks.add(look);
  }

  public Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  public boolean isOver() {
    return outcome != null;
  }
}
