package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Nearest;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The owner that a {@code count} names, as {@code NAME} or {@code KIND/NAME}. */
final class Owner {
  /** Owner references can form a ring. */
  private static final int MOST_GENERATIONS = 8;

  private final WorldView world;
  private final String text;
  private final String kind;
  private final String name;
  private final Map<String, List<OwnerReference>> ownersByUid = new HashMap<>();
  private int revisionsSeen;
  private long changesOfOwners;
  private boolean ownsDirectly;

  Owner(WorldView world, String text) {
    this.world = world;
    this.text = text;
    this.kind = text.substring(0, Math.max(0, text.indexOf('/')));
    this.name = text.substring(text.indexOf('/') + 1);
  }

  /** An owner that has never had an object of the kind, as a Deployment has no Pods, stands for its descendants. */
  boolean owns(ResourceType type, JsonObject object) {
    catchUp(type);
    return isAmong(Metadata.owners(object), ownsDirectly ? 1 : MOST_GENERATIONS);
  }

  /** Grows whenever {@link #owns} may have changed its answer for an object that is as it was. */
  long changes(ResourceType type) {
    catchUp(type);
    return changesOfOwners + (ownsDirectly ? 1 : 0);
  }

  private void catchUp(ResourceType type) {
    List<Revision> revisions = world.history().all();
    for (; revisionsSeen < revisions.size(); revisionsSeen++) {
      Revision revision = revisions.get(revisionsSeen);
      List<OwnerReference> owners = Metadata.owners(revision.object());
      List<OwnerReference> before = ownersByUid.put(Metadata.uid(revision.object()), owners);
      changesOfOwners += !ownsDirectly && before != null && !before.equals(owners) ? 1 : 0;
      ownsDirectly |= revision.type().sameResource(type) && isAmong(owners, 1);
    }
  }

  private boolean isAmong(List<OwnerReference> owners, int generations) {
    for (OwnerReference owner : owners) {
      if (is(owner.kind(), owner.name())
          || (generations > 1 && isAmong(ownersByUid.getOrDefault(owner.uid(), List.of()), generations - 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean is(String otherKind, String otherName) {
    return name.equals(otherName)
        && (kind.isEmpty() || world.server().findType(kind).filter(it -> it.kind().equals(otherKind)).isPresent());
  }

  boolean hasExisted() {
    return world.history().all().stream().anyMatch(it -> is(it.type().kind(), Metadata.name(it.object())));
  }

  /** Ends a sentence with the nearest that has owned anything. */
  String nearest() {
    return Nearest.named(text, world.history().all().stream().flatMap(it -> Metadata.owners(it.object()).stream())
        .filter(owner -> !is(owner.kind(), owner.name()))
        .map(owner -> (kind.isEmpty() ? "" : owner.kind().toLowerCase(Locale.ROOT) + "/") + owner.name()));
  }

  @Override
  public String toString() {
    return text;
  }
}
