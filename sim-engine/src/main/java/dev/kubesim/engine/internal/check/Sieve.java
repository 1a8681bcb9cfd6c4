package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one kind that pass a test. Only those that have changed are tested again, so a check that is judged
 * after every write costs no more in a large cluster than in a small one.
 */
final class Sieve {
  private static final String DEFINITION = "CustomResourceDefinition";

  /** What a test reads of the cluster. */
  enum Reads {
    THE_OBJECT, ITS_CHILDREN_TOO
  }

  private final WorldView world;
  private final ResourceType type;
  private final Predicate<JsonObject> test;
  private final Reads reads;
  private final LongSupplier otherChanges;
  private final SortedMap<ObjectKey, JsonObject> passing = new TreeMap<>();
  private final Map<String, ObjectKey> keysByUid = new HashMap<>();
  private int revisionsSeen;
  private long changesSeen;
  private boolean isKept;

  /** {@code otherChanges} grows whenever anything else that the test depends on has changed. */
  Sieve(WorldView world, ResourceType type, Predicate<JsonObject> test, Reads reads, LongSupplier otherChanges) {
    this.world = world;
    this.type = type;
    this.test = test;
    this.reads = reads;
    this.otherChanges = otherChanges;
  }

  /** In the order of their keys. It is a view, which the next call changes. */
  Collection<JsonObject> objects() {
    List<Revision> all = world.history().all();
    List<Revision> news = all.subList(revisionsSeen, all.size());
    revisionsSeen = all.size();
    long changes = otherChanges.getAsLong() + world.disturbances().changesOfWhatCounts();
    if (!isKept || changes != changesSeen || news.stream().anyMatch(it -> it.type().kind().equals(DEFINITION))) {
      changesSeen = changes;
      testAll();
    } else {
      for (ObjectKey key : touchedBy(news)) {
        passing.remove(key);
        world.server().object(type, key).ifPresent(this::offer);
      }
    }
    return passing.values();
  }

  /** What a conversion webhook gives changes with no write, so such a kind is read whole every time. */
  private void testAll() {
    passing.clear();
    world.server().objects(type).forEach(this::offer);
    isKept = world.server().findType("apiextensions.k8s.io/v1", DEFINITION)
        .flatMap(it -> world.server().object(it, new ObjectKey("", type.plural() + "." + type.group())))
        .filter(it -> it.object("spec").object("conversion").text("strategy").equals("Webhook")).isEmpty();
  }

  private void offer(JsonObject object) {
    if (reads == Reads.ITS_CHILDREN_TOO) {
      keysByUid.put(Metadata.uid(object), ObjectKey.of(object));
    }
    if (test.test(object)) {
      passing.put(ObjectKey.of(object), object);
    }
  }

  private Set<ObjectKey> touchedBy(List<Revision> revisions) {
    Set<ObjectKey> keys = new LinkedHashSet<>();
    for (Revision revision : revisions) {
      if (revision.type().kind().equals(type.kind())) {
        keys.add(ObjectKey.of(revision.object()));
      }
      addOwners(revision.before(), keys);
      addOwners(revision.after(), keys);
    }
    return keys;
  }

  private void addOwners(@Nullable JsonObject child, Set<ObjectKey> keys) {
    if (child != null && reads == Reads.ITS_CHILDREN_TOO) {
      Metadata.owners(child).stream().map(owner -> keysByUid.get(owner.uid())).filter(key -> key != null)
          .forEach(keys::add);
    }
  }
}
