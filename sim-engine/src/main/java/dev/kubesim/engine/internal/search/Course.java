package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.plan.Fault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How one run went, as far as a search needs it to aim another.
 *
 * @param fired the event at which each fault first struck
 */
public record Course(List<InjectionPoint> points, List<Opportunity> opportunities, Map<Fault, Integer> fired) {
  public static final Course NONE = new Course(List.of(), List.of(), Map.of());

  static Course of(Trace trace, List<InjectionPoint> points, Executed executed) {
    Map<Fault, Integer> fired = new HashMap<>();
    for (Trace.Entry entry : trace.entries()) {
      if (entry.event() instanceof Event.Faulted faulted) {
        fired.putIfAbsent(faulted.fault(), entry.id());
      }
    }
    return new Course(points, Opportunities.of(trace, points, executed), fired);
  }

  /** The distinct ones, in order. */
  public List<Integer> behaviours() {
    return opportunities.stream().map(Opportunity::behaviour).distinct().toList();
  }
}
