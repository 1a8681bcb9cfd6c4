package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Follows a read of a cache to the writes that it leads to on other threads. Code takes no virtual time, so a task that
 * is handed to a pool begins at the instant of the read, or of the reply to an earlier task.
 */
final class HandOffs implements Consumer<Trace.Entry> {
  private record Moment(Actor actor, long nanos) {}

  private record Listing(Work work, String plural) {}

  /** The work that last read a cache at each moment, or whose request was answered then. */
  private final Map<Moment, Work> causes = new HashMap<>();
  private final Set<Listing> listings = new HashSet<>();

  @Override
  public void accept(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.CacheRead read -> causes.put(new Moment(read.work().actor(), entry.nanos()), read.work());
      case Event.Replied reply when reply.work().actor().underTest() ->
        causes.put(new Moment(reply.work().actor(), entry.nanos()), reply.work());
      case Event.Served served when served.method().equals("GET") && served.work().actor().underTest() ->
        served.target()
            .filter(target -> target.name().isEmpty())
            .ifPresent(target -> listings.add(new Listing(served.work(), target.plural())));
      default -> {
        // Nothing else wakes a thread with something to write.
      }
    }
  }

  /** The work's own read, or else that of the work which handed it on, unless one of them asked the server. */
  Optional<Work.Read> readBehind(Work work, ResourceType type) {
    Set<Work> seen = new HashSet<>();
    Work next = work;
    while (next.readOf(type).isEmpty() && next.subject().isEmpty() && seen.add(next)
        && !listings.contains(new Listing(next, type.plural()))) {
      next = causes.getOrDefault(new Moment(next.actor(), next.startNanos()), next);
    }
    return next != work && listings.contains(new Listing(next, type.plural())) ? Optional.empty() : next.readOf(type);
  }
}
