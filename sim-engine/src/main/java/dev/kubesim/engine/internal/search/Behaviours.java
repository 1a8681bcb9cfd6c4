package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.HashSet;
import java.util.Set;

/** Fingerprints each pair of things that happened one after the other, leaving out names, times and counts. */
final class Behaviours {
  private Behaviours() {}

  static Set<Integer> of(Trace trace) {
    Set<Integer> pairs = new HashSet<>();
    int previous = 0;
    int steps = 0;
    for (Trace.Entry entry : trace.entries()) {
      String what = switch (entry.event()) {
        case Event.Served served when served.work().actor().underTest() ->
          served.target().filter(target -> !Kinds.isBackground(target)).map(target -> target.verb().name()
              + target.plural() + target.subresource() + served.code() + served.revisions().isEmpty()).orElse("");
        case Event.Called call -> call.method() + call.error().isEmpty();
        case Event.ReconcileEnded end -> "reconciled" + end.error().isEmpty();
        case Event.Ended _ -> "ended";
        case Event.Stepped _ -> "step" + ++steps;
        default -> "";
      };
      if (!what.isEmpty()) {
        pairs.add(31 * previous + what.hashCode());
        previous = what.hashCode();
      }
    }
    return pairs;
  }
}
