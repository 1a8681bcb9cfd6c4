package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes an object's list of managers. */
public final class ManagedFields {
  /** What a client sends to clear the record. */
  public static final JsonArray RESET = JsonArray.of(JsonObject.EMPTY);

  static final String KEY = "managedFields";

  private static final FieldSet SCALE_REPLICAS = FieldSet.of("spec.replicas");
  private static final String SCALE_VERSION = "autoscaling/v1";

  private ManagedFields() {}

  static JsonArray entries(JsonObject object) {
    return object.object("metadata").array(KEY);
  }

  /** Of two entries for one manager, the later wins. */
  static List<ManagerEntry> read(JsonObject object) {
    List<ManagerEntry> managers = new ArrayList<>();
    for (JsonObject entry : entries(object).objects()) {
      ManagerEntry manager = ManagerEntry.of(entry);
      managers.removeIf(manager::isSame);
      managers.add(manager);
    }
    return managers;
  }

  static JsonObject write(JsonObject object, List<ManagerEntry> managers) {
    managers.sort(ManagerEntry.ORDER);
    List<Json> entries = new ArrayList<>();
    for (ManagerEntry manager : managers) {
      if (!manager.fields().isEmpty()) {
        entries.add(manager.toJson());
      }
    }
    return entries.isEmpty() ? strip(object) : object.withPath(new JsonArray(entries), "metadata", KEY);
  }

  public static JsonObject strip(JsonObject object) {
    return object.with("metadata", object.object("metadata").without(KEY));
  }

  /** {@code known}, with which a decoder takes the record that the server has given {@code written} on trust. */
  public static JsonObject withRecordOf(JsonObject written, JsonObject known) {
    return known.withPath(entries(written), "metadata", KEY);
  }

  /** Reads the records only if nothing else differs. */
  public static boolean areEqual(JsonObject one, JsonObject other) {
    return strip(one).equals(strip(other)) && entries(one).equals(entries(other));
  }

  /** {@code old} if {@code updated} differs from it only in when its managers last wrote; otherwise {@code updated}. */
  public static JsonObject ignoringTimes(JsonObject updated, JsonObject old) {
    return strip(updated).equals(strip(old)) && timeless(updated).equals(timeless(old)) ? old : updated;
  }

  /** Order counts, as in the real server: a newer time that moves an entry is a change. */
  private static List<ManagerEntry> timeless(JsonObject object) {
    return entries(object).objects().stream().map(entry -> ManagerEntry.of(entry).at("")).toList();
  }

  /** Gives a {@code Scale} the managers of its parent's replica count. */
  public static JsonObject lendToScale(JsonObject parent, List<String> replicasPath, JsonObject scale) {
    FieldSet replicas = FieldSet.path(replicasPath);
    List<ManagerEntry> managers = read(parent);
    managers.removeIf(manager -> manager.fields().intersect(replicas).isEmpty());
    managers.replaceAll(manager -> manager.with(SCALE_REPLICAS).in(SCALE_VERSION));
    return write(scale, managers);
  }

  /** Makes the managers of a parent's replica count those of its {@code Scale}. */
  public static JsonObject returnFromScale(JsonObject parent, List<String> replicasPath, JsonObject scale) {
    FieldSet replicas = FieldSet.path(replicasPath);
    List<ManagerEntry> owners = read(scale);
    owners.removeIf(manager -> manager.fields().intersect(SCALE_REPLICAS).isEmpty());
    List<ManagerEntry> managers = new ArrayList<>();
    for (ManagerEntry manager : read(parent)) {
      ManagerEntry owner = owners.stream().filter(manager::isSame).findFirst().orElse(null);
      owners.remove(owner);
      managers.add(owner == null
          ? manager.with(manager.fields().minus(replicas))
          : manager.with(manager.fields().union(replicas)));
    }
    // As in the real server, an updater never matches its own entry, since the versions differ, and so loses its time.
    owners.forEach(owner -> managers.add(owner.with(replicas).at("").in(parent.text("apiVersion"))));
    return write(parent, managers);
  }
}
