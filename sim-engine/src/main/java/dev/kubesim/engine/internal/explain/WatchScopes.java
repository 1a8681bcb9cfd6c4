package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.syntax.FieldSelector;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the processes under test watched. A cache is not stale for lacking an object that it never asked for. */
final class WatchScopes {
  private record Resource(String group, String plural) {}

  private record Scope(String process, String namespace, String name, LabelSelector labels, FieldSelector fields) {
    boolean covers(@Nullable JsonObject object) {
      return object != null && (namespace.isEmpty() || namespace.equals(Metadata.namespace(object)))
          && (name.isEmpty() || name.equals(Metadata.name(object))) && labels.matches(Metadata.labels(object))
          && fields.matches(
              field -> JsonPath.select("." + field, object).stream().map(JsonPath::plain).findFirst().orElse(""));
    }
  }

  private final Map<Resource, Map<List<String>, Scope>> scopes = new LinkedHashMap<>();

  WatchScopes(Trace trace) {
    for (Trace.Entry entry : trace.entries()) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()
          && served.refusal().isEmpty()) {
        served.target().filter(target -> target.verb() == RequestTarget.Verb.WATCH)
            .ifPresent(target -> add(served.work().actor().name(), target));
      }
    }
  }

  private void add(String process, RequestTarget watch) {
    String labels = watch.parameter("labelSelector");
    String fields = watch.parameter("fieldSelector");
    scopes.computeIfAbsent(new Resource(watch.group(), watch.plural()), _ -> new LinkedHashMap<>()).computeIfAbsent(
        List.of(process, watch.namespace(), watch.name(), labels, fields),
        _ -> new Scope(process, watch.namespace(), watch.name(), LabelSelector.parse(labels),
            FieldSelector.parse(fields)));
  }

  /** The processes with a watch that takes in the object as this revision left it. */
  Set<String> holding(Revision revision) {
    return covering(revision, revision.after());
  }

  /** Whether a watch of the process tells of this revision, if only by dropping its object. */
  boolean tells(String process, Revision revision) {
    return holding(revision).contains(process) || covering(revision, revision.before()).contains(process);
  }

  /** Whether the process watches objects of this kind, but only others. */
  boolean leavesOut(String process, Revision revision) {
    return scopesOf(revision).stream().anyMatch(scope -> scope.process().equals(process)) && !tells(process, revision);
  }

  private Collection<Scope> scopesOf(Revision revision) {
    return scopes.getOrDefault(new Resource(revision.type().group(), revision.type().plural()), Map.of()).values();
  }

  private Set<String> covering(Revision revision, @Nullable JsonObject object) {
    Set<String> processes = new TreeSet<>();
    for (Scope scope : scopesOf(revision)) {
      if (scope.covers(object)) {
        processes.add(scope.process());
      }
    }
    return processes;
  }
}
