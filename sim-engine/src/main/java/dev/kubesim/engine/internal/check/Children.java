package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Finds what an object owns without going through the whole cluster. */
final class Children {
  private record Family(String ownerUid, String kind) {}

  private final WorldView world;
  private final Map<Family, SortedSet<ObjectKey>> everOwned = new HashMap<>();
  private int revisionsSeen;

  Children(WorldView world) {
    this.world = world;
  }

  /** The live ones that count, by kind and then by key. */
  List<JsonObject> of(JsonObject owner) {
    catchUp();
    String uid = Metadata.uid(owner);
    List<JsonObject> children = new ArrayList<>();
    for (ResourceType type : world.server().types()) {
      SortedSet<ObjectKey> keys = everOwned.get(new Family(uid, type.kind()));
      if (keys != null && !Kinds.isBackground(type)) {
        keys.forEach(key -> world.server().object(type, key).filter(child -> Kinds.isLive(type, child)
            && world.disturbances().counts(child)
            && Metadata.owners(child).stream().anyMatch(it -> it.uid().equals(uid))).ifPresent(children::add));
      }
    }
    return children;
  }

  private void catchUp() {
    List<Revision> revisions = world.history().all();
    for (; revisionsSeen < revisions.size(); revisionsSeen++) {
      Revision revision = revisions.get(revisionsSeen);
      for (OwnerReference owner : Metadata.owners(revision.object())) {
        everOwned.computeIfAbsent(new Family(owner.uid(), revision.type().kind()), _ -> new TreeSet<>())
            .add(ObjectKey.of(revision.object()));
      }
    }
  }
}
