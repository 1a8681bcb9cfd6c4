package dev.kubesim.engine.internal.trace;

import java.util.List;
import java.util.Optional;

/**
 * What shows that a check broke, and so where its story is told backwards from. It holds on to its whole run.
 *
 * @param event the write, call or death that broke it; empty if it broke for a write that never came
 * @param compared what the check looked at, with what it is mostly about first; empty if it cannot tell
 * @param repeats whether the event is only the latest turn of a loop
 */
public record Witness(Optional<Event> event, List<Compared> compared, boolean repeats) {
  /** For a check that is about no event and no object. Its story is what followed the last step. */
  public static final Witness NONE = missing(List.of());

  public static Witness at(Event event, Compared... compared) {
    return new Witness(Optional.of(event), List.of(compared), false);
  }

  public static Witness loop(Event latest, Compared compared) {
    return new Witness(Optional.of(latest), List.of(compared), true);
  }

  /** The run has had its time, and these objects are still not as they should be. */
  public static Witness missing(List<Compared> compared) {
    return new Witness(Optional.empty(), compared, false);
  }

  /** The kind that it is mostly about, or empty. */
  public String kind() {
    return compared.isEmpty() ? "" : compared.getFirst().type().kind();
  }
}
