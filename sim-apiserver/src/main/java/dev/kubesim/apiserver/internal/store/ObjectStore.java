package dev.kubesim.apiserver.internal.store;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.model.KeyedObjects;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps objects by resource and key, and numbers every change. It judges nothing. */
public final class ObjectStore {
  /** Beyond this, deferred writes are made, so that they hold memory only in proportion to the cluster. */
  private static final int MOST_DEFERRED_PER_OBJECT = 25;
  private static final int DEFERRED_BETWEEN_COUNTS = 10_000;

  private final Map<Name, Table> tables = new HashMap<>();
  private final ChangeLog history = new ChangeLog(this::forget);
  private final List<Consumer<Revision>> listeners = new CopyOnWriteArrayList<>();
  private long version = 1;
  private long compactedAt;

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
    @Nullable
    DeferredWrites deferred;
    long oldestVersion;

    Table caughtUp() {
      if (deferred != null) {
        deferred.catchUp();
      }
      return this;
    }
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
    return table == null ? Collections.emptyNavigableMap() : table.caughtUp().objects.sorted();
  }

  public @Nullable JsonObject get(ResourceType type, ObjectKey key) {
    return table(type, key).objects.get(key);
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
    List<Revision> later = history.since(type, past);
    DeferredWrites deferred = table(type).caughtUp().deferred;
    if (deferred != null) {
      later.addAll(deferred.since(past));
      later.sort(Comparator.comparingLong(Revision::number));
    }
    return later;
  }

  /** The oldest version from which every later change to the resource is still known. */
  public long oldestVersion(ResourceType type) {
    return Math.max(compactedAt, table(type).caughtUp().oldestVersion);
  }

  /** Stores the object under a new version, and gives it back with that version in it. */
  public JsonObject put(ResourceType type, JsonObject object) {
    JsonObject stored = at(object, ++version);
    ObjectKey key = ObjectKey.of(object);
    Table table = table(type, key);
    table.written.remove(key);
    publish(type, table.objects.put(key, stored), stored);
    return stored;
  }

  /**
   * Sets the next version aside for a write that is made when somebody looks. No listener is told of it.
   *
   * @param stem the object's key, less the last dot in its name and what follows that
   * @param write gives the object, or null if there is none after all
   */
  public void putLater(ResourceType type, ObjectKey stem, Supplier<@Nullable JsonObject> write) {
    Table table = table(type);
    if (table.deferred == null) {
      table.deferred = new DeferredWrites(type, table.objects, new ChangeLog(this::forget));
    }
    table.deferred.add(++version, stem, write);
    int waiting = table.deferred.size();
    if (waiting % DEFERRED_BETWEEN_COUNTS == 0 && waiting / MOST_DEFERRED_PER_OBJECT > size()) {
      table.deferred.catchUp();
    }
  }

  /** Makes the writes that {@link #putLater} was given. */
  public void catchUp(ResourceType type) {
    table(type).caughtUp();
  }

  private long size() {
    return tables.values().stream().mapToLong(table -> table.objects.size()).sum();
  }

  /** Notes that the object just stored was written like this, and gets the rest only as it is read. */
  public void noteWritten(ResourceType type, JsonObject written) {
    table(type).written.put(ObjectKey.of(written), at(written, version));
  }

  /** What the real server would have in etcd, and so compare a write with. */
  public @Nullable JsonObject written(ResourceType type, ObjectKey key) {
    Table table = table(type, key);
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
    ObjectKey key = ObjectKey.of(object);
    Table table = table(type, key);
    table.written.remove(key);
    publish(type, table.objects.remove(key), null);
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
    publish(type, table(type).caughtUp().objects.put(ObjectKey.of(object), object), object);
  }

  public void resumeAt(long restored) {
    version = Math.max(version, restored);
    compact();
  }

  public void compact() {
    history.clear();
    compactedAt = version;
  }

  private void publish(ResourceType type, @Nullable JsonObject before, @Nullable JsonObject after) {
    Revision revision = new Revision(version, type, before, after);
    history.add(revision);
    listeners.forEach(listener -> listener.accept(revision));
  }

  private void forget(Revision revision) {
    Table table = table(revision.type());
    table.oldestVersion = Math.max(table.oldestVersion, revision.number());
  }

  /** The table, with the deferred writes made if one could be to this object. */
  private Table table(ResourceType type, ObjectKey key) {
    Table table = table(type);
    return table.deferred != null && table.deferred.mayReach(key) ? table.caughtUp() : table;
  }

  private Table table(ResourceType type) {
    return tables.computeIfAbsent(new Name(type.group(), type.plural()), name -> new Table());
  }
}
