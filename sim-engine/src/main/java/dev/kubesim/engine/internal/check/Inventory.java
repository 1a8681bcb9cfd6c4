package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The objects that exist, apart from Leases and Events, and what the user's controllers have done to them. */
public final class Inventory implements Consumer<Trace.Entry> {
  /**
   * One object.
   *
   * @param first as it was created
   * @param creation null unless a user's controller created it
   */
  record Item(ResourceType type, JsonObject object, JsonObject first, Event.@Nullable Served creation) {
    boolean isLive() {
      return Kinds.isLive(type, object);
    }

    Optional<OwnerReference> owner() {
      // fabric8's addOwnerReference does not mark the owner as the controller.
      return Metadata.controller(object).or(() -> Metadata.owners(object).stream().findFirst());
    }

    @Override
    public String toString() {
      return type.kind() + " " + ObjectKey.of(object);
    }
  }

  private final WorldView world;
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final Map<String, Item> gone = new HashMap<>();
  /** By kind and name, the UIDs of the objects that have gone. */
  private final Map<String, Set<String>> formerUids = new HashMap<>();
  private final List<Event.Served> writes = new ArrayList<>();
  private boolean stepsDeleted;

  Inventory(WorldView world) {
    this.world = world;
  }

  @Override
  public void accept(Trace.Entry entry) {
    Event.Served served = entry.event() instanceof Event.Served it ? it : null;
    for (Revision revision : entry.event().revisions()) {
      if (Kinds.isBackground(revision.type())) {
        continue;
      }
      boolean users = served != null && world.actors().isUsers(served.work().actor());
      if (served != null && users) {
        writes.add(served);
      }
      JsonObject object = revision.object();
      Item before = items.get(Metadata.uid(object));
      Item item = new Item(revision.type(), object, before == null ? object : before.first(),
          before != null ? before.creation() : users && revision.before() == null ? served : null);
      stepsDeleted |= entry.event() instanceof Event.Stepped && !Kinds.isLive(revision.type(), revision.after());
      if (revision.after() == null) {
        items.remove(Metadata.uid(object));
        gone.put(Metadata.uid(object), item);
        formerUids.computeIfAbsent(item.toString(), _ -> new HashSet<>()).add(Metadata.uid(object));
      } else {
        items.put(Metadata.uid(object), item);
      }
    }
  }

  Collection<Item> items() {
    return items.values();
  }

  Optional<Item> find(String uid) {
    return Optional.ofNullable(items.get(uid));
  }

  Optional<Item> findEvenIfGone(String uid) {
    return find(uid).or(() -> Optional.ofNullable(gone.get(uid)));
  }

  boolean hasGone(String uid) {
    return gone.containsKey(uid);
  }

  /** Whether an earlier object had the same kind and name. */
  boolean hadAnother(ResourceType type, JsonObject object) {
    return formerUids.getOrDefault(type.kind() + " " + ObjectKey.of(object), Set.of()).stream()
        .anyMatch(uid -> !uid.equals(Metadata.uid(object)));
  }

  /** The requests of the user's controllers that changed something. */
  List<Event.Served> writes() {
    return writes;
  }

  boolean stepsDeleted() {
    return stepsDeleted;
  }
}
