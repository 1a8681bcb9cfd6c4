package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.Origin;
import java.util.Optional;
import java.util.function.Predicate;

/** How one run ended, before it has been confirmed and explained. */
public sealed interface Outcome {
  /** Every check held. */
  record Held() implements Outcome {}

  /**
   * A check broke.
   *
   * @param atTheEnd whether it was judged once the run had had its time, and not at a write
   */
  record Broken(String check, String expected, String found, String details, boolean atTheEnd, Optional<Focus> focus,
      Optional<Failure.Hint> hint) implements Outcome {}

  /**
   * The objects that a broken check is about.
   *
   * @param read the look at a cache that led to the breaking write, if there was one
   */
  record Focus(ResourceType type, Predicate<JsonObject> selects, Optional<Work.Read> read) {}

  /** The run proves nothing. */
  record Unknown(String reason, String details) implements Outcome {}

  /** The cluster refused a step. Whether that is the scenario's fault depends on whether it happens with no faults. */
  record Refused(Origin origin, String problem) implements Outcome {}
}
