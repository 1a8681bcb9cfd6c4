package dev.kubesim.apiserver.internal.store;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.model.KeyedObjects;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps objects by resource and key, and numbers every change. It judges nothing. */
public final class ObjectStore {
  private static final int MOST_REVISIONS = 10_000;
  private static final long MOST_HISTORY_WEIGHT = 16L << 20;
  private static final long HEAVIEST_UNCOUNTED_OWNERS = 64L << 10;

  private final Map<Name, Table> tables = new HashMap<>();
  private final Deque<Revision> history = new ArrayDeque<>();
  private final List<Consumer<Revision>> listeners = new CopyOnWriteArrayList<>();
  private long version = 1;
  private long compactedAt;
  private long historyWeight;

  private record Name(String group, String plural) {
    // Written out, as the generated ones are slow under the quick JIT.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Name it && plural.equals(it.plural) && group.equals(it.group);
    }

    @Override
    public int hashCode() {
      return 31 * group.hashCode() + plural.hashCode();
    }
  }

  private static final class Table {
    final KeyedObjects objects = new KeyedObjects();
    /** The objects that were written otherwise than they read, for want of a default or with a field now unknown. */
    final Map<ObjectKey, JsonObject> written = new HashMap<>(0);
    long oldestVersion;
  }

  public long version() {
    return version;
  }

  public Cancellable onRevision(Consumer<Revision> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  public NavigableMap<ObjectKey, JsonObject> objects(String group, String plural) {
    Table table = tables.get(new Name(group, plural));
    return table == null ? Collections.emptyNavigableMap() : table.objects.sorted();
  }

  public @Nullable JsonObject get(ResourceType type, ObjectKey key) {
    return table(type).objects.get(key);
  }

  public NavigableMap<ObjectKey, JsonObject> objects(ResourceType type) {
    return objects(type.group(), type.plural());
  }

  /** The objects in one namespace, or all of them if that is empty. */
  public static NavigableMap<ObjectKey, JsonObject> within(NavigableMap<ObjectKey, JsonObject> objects,
      String namespace) {
    return namespace.isEmpty()
        ? objects
        : objects.subMap(new ObjectKey(namespace, ""), true, new ObjectKey(namespace + "\0", ""), false);
  }

  /** The objects as they were at a version no older than {@link #oldestVersion}. */
  public NavigableMap<ObjectKey, JsonObject> objectsAt(ResourceType type, long past) {
    List<Revision> later = since(type, past);
    if (later.isEmpty()) {
      return objects(type);
    }
    NavigableMap<ObjectKey, JsonObject> objects = new TreeMap<>(objects(type));
    for (int i = later.size() - 1; i >= 0; i--) {
      Revision undone = later.get(i);
      objects.compute(ObjectKey.of(undone.object()), (key, current) -> undone.before());
    }
    return objects;
  }

  /** The changes to a resource after a version, oldest first. */
  public List<Revision> since(ResourceType type, long past) {
    List<Revision> later = new ArrayList<>();
    for (Iterator<Revision> newest = history.descendingIterator(); newest.hasNext();) {
      Revision revision = newest.next();
      if (revision.number() <= past) {
        break;
      }
      if (revision.type().sameResource(type)) {
        later.add(revision);
      }
    }
    Collections.reverse(later);
    return later;
  }

  /** The oldest version from which every later change to the resource is still known. */
  public long oldestVersion(ResourceType type) {
    return Math.max(compactedAt, table(type).oldestVersion);
  }

  /** Stores the object under a new version, and gives it back with that version in it. */
  public JsonObject put(ResourceType type, JsonObject object) {
    JsonObject stored = at(object, ++version);
    forgetWritten(type, object);
    publish(type, table(type).objects.put(ObjectKey.of(stored), stored), stored);
    return stored;
  }

  private void forgetWritten(ResourceType type, JsonObject object) {
    Map<ObjectKey, JsonObject> written = table(type).written;
    if (!written.isEmpty()) {
      written.remove(ObjectKey.of(object));
    }
  }

  /** Notes that the object just stored was written like this, and gets the rest only as it is read. */
  public void noteWritten(ResourceType type, JsonObject written) {
    table(type).written.put(ObjectKey.of(written), at(written, version));
  }

  /** What the real server would have in etcd, and so compare a write with. */
  public @Nullable JsonObject written(ResourceType type, ObjectKey key) {
    Table table = table(type);
    JsonObject written = table.written.get(key);
    return written != null ? written : table.objects.get(key);
  }

  /** Holds an object that has been there from the start. Nobody is told. */
  public void seed(ResourceType type, JsonObject object) {
    table(type).objects.put(ObjectKey.of(object), object);
  }

  /** Removes an object that is there, and gives it back with the version of its removal. */
  public JsonObject remove(ResourceType type, JsonObject object) {
    JsonObject removed = at(object, ++version);
    forgetWritten(type, object);
    publish(type, table(type).objects.remove(ObjectKey.of(object)), null);
    return removed;
  }

  public static JsonObject at(JsonObject object, long version) {
    return object.withPath(Json.of(Long.toString(version)), "metadata", "resourceVersion");
  }

  /** Starts a resource's history afresh, with its objects as they read under a new definition. */
  public void redefine(ResourceType type, UnaryOperator<JsonObject> reread) {
    Table table = table(type);
    for (Map.Entry<ObjectKey, JsonObject> entry : Map.copyOf(table.objects.sorted()).entrySet()) {
      JsonObject written = table.written.computeIfAbsent(entry.getKey(), unused -> entry.getValue());
      table.objects.put(entry.getKey(), reread.apply(written));
    }
    table.oldestVersion = version;
  }

  /** Stores the object with the version that it has. */
  public void restore(ResourceType type, JsonObject object) {
    publish(type, table(type).objects.put(ObjectKey.of(object), object), object);
  }

  public void resumeAt(long restored) {
    version = Math.max(version, restored);
    compact();
  }

  public void compact() {
    history.clear();
    historyWeight = 0;
    compactedAt = version;
  }

  private void publish(ResourceType type, @Nullable JsonObject before, @Nullable JsonObject after) {
    Revision revision = new Revision(version, type, before, after);
    history.add(revision);
    historyWeight += weightOf(revision);
    while (history.size() > MOST_REVISIONS || historyWeight > MOST_HISTORY_WEIGHT) {
      Revision forgotten = history.remove();
      historyWeight -= weightOf(forgotten);
      Table table = table(forgotten.type());
      table.oldestVersion = Math.max(table.oldestVersion, forgotten.number());
    }
    listeners.forEach(listener -> listener.accept(revision));
  }

  /** A record of owners that is worked out late has only an estimate for its weight, which must decide nothing. */
  private static long weightOf(Revision revision) {
    long owners = revision.object().object("metadata").array("managedFields").weight();
    return revision.object().weight() - (owners <= HEAVIEST_UNCOUNTED_OWNERS ? owners : 0);
  }

  private Table table(ResourceType type) {
    return tables.computeIfAbsent(new Name(type.group(), type.plural()), name -> new Table());
  }
}
