package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every revision of a run, so that the cluster can be seen as it was. */
public final class History {
  private final List<Revision> revisions = new ArrayList<>();
  private final Map<Long, Work.Cause> causeByVersion = new HashMap<>();

  public void add(Revision revision) {
    revisions.add(revision);
  }

  public List<Revision> all() {
    return revisions;
  }

  /** A result, and the revisions that getting it made. */
  public record Change<T>(T result, List<Revision> revisions) {}

  public <T> Change<T> during(Supplier<T> action) {
    int before = revisions.size();
    T result = action.get();
    return new Change<>(result, List.copyOf(revisions.subList(before, revisions.size())));
  }

  public List<Revision> madeBy(Runnable action) {
    return during(() -> {
      action.run();
      return true;
    }).revisions();
  }

  /** Every state that an object of a kind has been in. */
  public Stream<JsonObject> states(ResourceType type) {
    return revisions.stream().filter(revision -> Kinds.shareObjects(type, revision.type())).map(Revision::object);
  }

  /** The objects that the run had made of a kind by the given resourceVersion. */
  public SortedMap<ObjectKey, JsonObject> asOf(ResourceType type, long resourceVersion) {
    SortedMap<ObjectKey, JsonObject> objects = new TreeMap<>();
    for (Revision revision : revisions) {
      if (revision.number() <= resourceVersion && Kinds.shareObjects(type, revision.type())) {
        objects.compute(ObjectKey.of(revision.object()), (_, _) -> revision.after());
      }
    }
    return objects;
  }

  /** Why the write with this resourceVersion was made. */
  public Work.Cause causeOf(long resourceVersion) {
    return causeByVersion.getOrDefault(resourceVersion, Work.Cause.OUTSIDE);
  }

  public void caused(long resourceVersion, Work.Cause cause) {
    causeByVersion.put(resourceVersion, cause);
  }
}
