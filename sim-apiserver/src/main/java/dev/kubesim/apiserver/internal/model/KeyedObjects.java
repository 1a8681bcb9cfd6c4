package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Objects by key. Reads and writes go by hash; the order of the keys is worked out when it is asked for, and then kept
 * up for as long as that is cheaper than sorting again.
 */
public final class KeyedObjects {
  private final Map<ObjectKey, JsonObject> objects = new HashMap<>();
  private @Nullable NavigableMap<ObjectKey, JsonObject> sorted;
  private @Nullable List<JsonObject> list;
  private int writesSinceSorted;

  public @Nullable JsonObject get(ObjectKey key) {
    return objects.get(key);
  }

  public int size() {
    return objects.size();
  }

  public boolean isEmpty() {
    return objects.isEmpty();
  }

  /** Gives what the key had before. */
  public @Nullable JsonObject put(ObjectKey key, JsonObject object) {
    changing();
    if (sorted != null) {
      sorted.put(key, object);
    }
    return objects.put(key, object);
  }

  /** Gives what the key had. */
  public @Nullable JsonObject remove(ObjectKey key) {
    changing();
    if (sorted != null) {
      sorted.remove(key);
    }
    return objects.remove(key);
  }

  private void changing() {
    list = null;
    if (sorted != null && ++writesSinceSorted > objects.size()) {
      sorted = null;
    }
  }

  /** A read-only view, which is good until the next write. */
  public NavigableMap<ObjectKey, JsonObject> sorted() {
    if (sorted == null) {
      sorted = new TreeMap<>(objects);
    }
    writesSinceSorted = 0;
    return Collections.unmodifiableNavigableMap(sorted);
  }

  /** A snapshot, sorted by key. */
  public List<JsonObject> list() {
    if (list == null) {
      list = List.copyOf(sorted().values());
    }
    return list;
  }
}
