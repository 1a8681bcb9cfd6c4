package dev.kubesim.apiserver.internal.store;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.model.KeyedObjects;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The writes to one resource that have a version, and are made only when somebody looks. They have a history of their
 * own, so that how far back any other goes does not depend on when that is.
 */
final class DeferredWrites {
  private final ResourceType type;
  private final KeyedObjects objects;
  private final Queue<Write> waiting = new ArrayDeque<>();
  private final Set<ObjectKey> stems = new HashSet<>();
  private final ChangeLog history;
  private boolean isCatchingUp;

  private record Write(long version, Supplier<@Nullable JsonObject> result) {}

  DeferredWrites(ResourceType type, KeyedObjects objects, ChangeLog history) {
    this.type = type;
    this.objects = objects;
    this.history = history;
  }

  void add(long version, ObjectKey stem, Supplier<@Nullable JsonObject> result) {
    waiting.add(new Write(version, result));
    stems.add(stem);
  }

  int size() {
    return waiting.size();
  }

  /** Whether a write that is waiting could be to this object. */
  boolean mayReach(ObjectKey key) {
    int dot = key.name().lastIndexOf('.');
    return dot >= 0 && stems.contains(new ObjectKey(key.namespace(), key.name().substring(0, dot)));
  }

  /** A write that reads the resource sees only those before it. */
  void catchUp() {
    if (isCatchingUp || waiting.isEmpty()) {
      return;
    }
    isCatchingUp = true;
    try {
      while (!waiting.isEmpty()) {
        make(waiting.remove());
      }
      stems.clear();
    } finally {
      isCatchingUp = false;
    }
  }

  private void make(Write write) {
    JsonObject result = write.result().get();
    if (result != null) {
      JsonObject stored = ObjectStore.at(result, write.version());
      history.add(new Revision(write.version(), type, objects.put(ObjectKey.of(stored), stored), stored));
    }
  }

  /** Those that have been made after a version, oldest first. */
  List<Revision> since(long past) {
    return history.since(type, past);
  }
}
