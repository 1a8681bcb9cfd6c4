package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The objects that a broken check is mostly about.
 *
 * @param read the look at a cache that led to the breaking write, if there was one
 */
record Focus(ResourceType type, Predicate<JsonObject> selects, Optional<Work.Read> read) {
  static Optional<Focus> of(Witness witness) {
    return witness.compared().stream().findFirst().map(first -> new Focus(first.type(), first.selects(),
        witness.event().flatMap(Event::within).flatMap(work -> work.readOf(first.type()))));
  }
}
