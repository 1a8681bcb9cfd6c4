package dev.kubesim.engine.internal.world;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.History;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The objects that a fault has deleted to make them again, and what they own now, directly or not. */
final class Replaced {
  private final History history;
  private final Set<String> deleted = new HashSet<>();
  private final Set<String> owners = new HashSet<>();
  private long changes;

  Replaced(History history) {
    this.history = history;
  }

  void add(String uid) {
    deleted.add(uid);
    findDescendants();
  }

  /** Grows whenever {@link #owns} may have changed its answer for an object that is as it was. */
  long changes() {
    return changes;
  }

  boolean owns(JsonObject object) {
    return !owners.isEmpty() && Metadata.owners(object).stream().anyMatch(owner -> owners.contains(owner.uid()));
  }

  /** The new object may take a child over before the collector comes, and then that child's own count again. */
  void note(Revision revision) {
    String uid = Metadata.uid(revision.object());
    if (owns(revision.object())) {
      changes += owners.add(uid) ? 1 : 0;
    } else if (owners.contains(uid) && !deleted.contains(uid)) {
      findDescendants();
    }
  }

  private void findDescendants() {
    Map<String, JsonObject> latest = new LinkedHashMap<>();
    history.all().forEach(revision -> latest.put(Metadata.uid(revision.object()), revision.object()));
    changes++;
    owners.clear();
    owners.addAll(deleted);
    // An owner is made before what it owns, so one pass finds every descendant.
    latest.forEach((uid, object) -> {
      if (owns(object)) {
        owners.add(uid);
      }
    });
  }
}
