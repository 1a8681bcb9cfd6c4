package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a reconcile began beside the one that had just removed an earlier object of the same name. */
final class OvertakenCleanUps {
  private record Name(String kind, ObjectKey key) {
    static Name of(Work reconcile) {
      Work.Subject subject = reconcile.subject().orElseThrow();
      return new Name(subject.kind(), subject.key());
    }
  }

  private OvertakenCleanUps() {}

  /** The processes in which that happened, unless a reconcile of the name has since begun on its own. */
  static Stream<Actor> in(List<Trace.Entry> entries) {
    List<Work> running = new ArrayList<>();
    Set<Work> removers = new HashSet<>();
    Map<Name, Actor> overtaken = new LinkedHashMap<>();
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.ReconcileStarted(Work work) && work.subject().isPresent()) {
        List<Work> beside =
            running.stream().filter(it -> it.actor().equals(work.actor()) && Name.of(it).equals(Name.of(work)))
                .toList();
        if (beside.isEmpty()) {
          overtaken.remove(Name.of(work));
        } else if (beside.stream().anyMatch(removers::contains)) {
          overtaken.put(Name.of(work), work.actor());
        }
        running.add(work);
      } else if (entry.event() instanceof Event.ReconcileEnded(Work work, _)) {
        running.remove(work);
      } else if (entry.event() instanceof Event.Served served && removesItsSubject(served)) {
        removers.add(served.work());
      }
    }
    return overtaken.values().stream();
  }

  private static boolean removesItsSubject(Event.Served served) {
    return served.work().subject().filter(subject -> served.revisions().stream()
        .anyMatch(revision -> revision.after() == null && subject.uid().equals(Metadata.uid(revision.object()))))
        .isPresent();
  }
}
