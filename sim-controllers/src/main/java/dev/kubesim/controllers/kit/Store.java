package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.model.KeyedObjects;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an informer has cached. */
public final class Store {
  private final KeyedObjects objects = new KeyedObjects();
  private final List<Index> indexes = new ArrayList<>();
  private final List<Consumer<Change>> listeners = new ArrayList<>();
  private boolean filled;

  Store() {}

  /** The cached object, or null if the cache has none with this key. */
  public @Nullable JsonObject get(ObjectKey key) {
    return objects.get(key);
  }

  /** A snapshot, sorted by key. */
  public List<JsonObject> list() {
    return objects.list();
  }

  /** Adds an index, by the values that the function gives for each object. The store keeps it up to date. */
  public Index index(Function<JsonObject, List<String>> values) {
    Index index = new Index(values);
    objects.sorted().forEach((key, object) -> index.apply(new Change(key, null, object, true)));
    indexes.add(index);
    return index;
  }

  /** Tells {@code listener} what is here already, and then of each change once the store and its indexes show it. */
  public void onChange(Consumer<Change> listener) {
    listeners.add(listener);
    objects.sorted().forEach((key, object) -> listener.accept(new Change(key, null, object, true)));
  }

  void put(JsonObject object) {
    ObjectKey key = ObjectKey.of(object);
    JsonObject before = objects.get(key);
    if (before != null && !Metadata.uid(before).equals(Metadata.uid(object))) {
      remove(key);
    }
    announce(new Change(key, objects.put(key, object), object, !filled));
  }

  void remove(ObjectKey key) {
    JsonObject before = objects.remove(key);
    if (before != null) {
      announce(new Change(key, before, null, false));
    }
  }

  /** Takes in a fresh list, announcing whatever was missed since the last event. */
  void replace(List<JsonObject> listed) {
    Set<ObjectKey> present = new HashSet<>();
    listed.forEach(object -> present.add(ObjectKey.of(object)));
    objects.sorted().keySet().stream().filter(key -> !present.contains(key)).toList().forEach(this::remove);
    for (JsonObject object : listed) {
      if (!object.equals(objects.get(ObjectKey.of(object)))) {
        put(object);
      }
    }
    filled = true;
  }

  void resync() {
    objects.sorted().forEach(
        (key, object) -> listeners.forEach(listener -> listener.accept(new Change(key, object, object, true))));
  }

  private void announce(Change change) {
    indexes.forEach(index -> index.apply(change));
    listeners.forEach(listener -> listener.accept(change));
  }
}
