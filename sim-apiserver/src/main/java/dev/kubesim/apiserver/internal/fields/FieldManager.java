package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.model.Managers;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the record of ownership through one write.
 *
 * @param empty the kind's zero value, which a create is compared with
 * @param ignored what this endpoint cannot change, and so cannot come to own
 * @param name the writer's name
 */
public record FieldManager(Schema schema, JsonObject empty, FieldSet ignored, String subresource, String name,
    String now) {
  private static final FieldSet NEVER_OWNED = FieldSet.of("apiVersion", "kind", "metadata", "metadata.name",
      "metadata.namespace", "metadata.creationTimestamp", "metadata.selfLink", "metadata.uid", "metadata.generation",
      "metadata.managedFields", "metadata.resourceVersion");
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
  private static final int MOST_UPDATERS = 10;
  private static final int MOST_SENT_MANAGERS = 1000;
  private static final String MERGED_UPDATERS = "ancient-changes";

  /** Records a create, an update or a patch other than an apply. It takes the fields that it changes. */
  public JsonObject update(@Nullable JsonObject live, JsonObject updated) {
    if (live != null && subresource.equals("status") && hasIllTypedSpec(live, updated)) {
      // The real server reads the whole object, though it keeps only the status, and drops the record if it cannot.
      return ManagedFields.strip(updated);
    }
    JsonObject before = live == null ? empty : live;
    OwnedValue owned = null;
    if (goesOnFromTheRecord(before, updated) && PendingOwners.suit(before, updated)) {
      owned = live == null ? claim(empty, updated) : PendingOwners.keptValue(live, updated, schema, NEVER_OWNED);
    }
    return owned == null
        ? updateNow(live, updated)
        : PendingOwners.write(before, updated, owned, asManagers(false), () -> updateNow(live, updated));
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the contents would work them out.
  private boolean goesOnFromTheRecord(JsonObject live, JsonObject updated) {
    JsonArray sent = ManagedFields.entries(updated);
    return !subresource.isEmpty() || sent.isEmpty() || sent == ManagedFields.entries(live);
  }

  /** A value that the creator of an object comes to own, for not being in {@code given}. */
  private @Nullable OwnedValue claim(JsonObject given, JsonObject sent) {
    return OwnedValue.find(sent, schema, (path, value) -> !NEVER_OWNED.contains(path) && !ignored.covers(path)
        && !value.equals(given.at(path.toArray(String[]::new))));
  }

  private Managers asManagers(boolean applies) {
    return new Managers(applies, List.of(empty.text("apiVersion")));
  }

  JsonObject updateNow(@Nullable JsonObject live, JsonObject updated) {
    List<ManagerEntry> managers = startingManagers(live == null ? empty : live, updated);
    if (managers.isEmpty() && live != null) {
      // An object whose record was cleared is not tracked again until its next apply.
      return ManagedFields.strip(updated);
    }
    take(managers, name, live == null ? empty : live, updated);
    mergeOldestUpdaters(managers);
    return ManagedFields.write(updated, managers);
  }

  private boolean hasIllTypedSpec(JsonObject live, JsonObject updated) {
    Json spec = updated.get("spec");
    return spec != null && !spec.equals(live.get("spec")) && ShapeCheck.isIllTyped(spec, schema.field("spec"));
  }

  private List<ManagerEntry> startingManagers(JsonObject live, JsonObject updated) {
    JsonArray sent = ManagedFields.entries(updated);
    if (!subresource.isEmpty() || sent.equals(ManagedFields.entries(live))) {
      return ManagedFields.read(live);
    }
    if (sent.equals(ManagedFields.RESET)) {
      return new ArrayList<>();
    }
    return ManagedFields
        .read(!sent.isEmpty() && sent.size() <= MOST_SENT_MANAGERS
            && sent.objects().stream().allMatch(ManagerEntry::isWellFormed) ? updated : live);
  }

  private void take(List<ManagerEntry> managers, String taker, JsonObject before, JsonObject after) {
    Difference change = difference(before, after);
    managers.replaceAll(manager -> manager.with(manager.fields().minus(change.written()).minus(change.removed())));
    ManagerEntry writer = writer(taker, false, change.written().minus(NEVER_OWNED));
    if (!writer.fields().isEmpty()) {
      ManagerEntry previous = extract(managers, writer);
      managers.add(previous == null ? writer : writer.with(previous.fields().union(writer.fields())));
    }
    managers.removeIf(manager -> manager.fields().isEmpty());
  }

  private Difference difference(JsonObject before, JsonObject after) {
    return Difference.between(ManagedFields.strip(before), ManagedFields.strip(after), schema).outside(ignored);
  }

  private ManagerEntry writer(String writer, boolean applied, FieldSet fields) {
    return new ManagerEntry(writer.isEmpty() ? "unknown" : writer, applied, empty.text("apiVersion"), subresource, now,
        fields);
  }

  private static @Nullable ManagerEntry extract(List<ManagerEntry> managers, ManagerEntry like) {
    for (int i = 0; i < managers.size(); i++) {
      if (managers.get(i).isSame(like)) {
        return managers.remove(i);
      }
    }
    return null;
  }

  private static void mergeOldestUpdaters(List<ManagerEntry> managers) {
    if (managers.size() <= MOST_UPDATERS) {
      return;
    }
    List<ManagerEntry> updaters =
        managers.stream().filter(manager -> !manager.applied()).sorted(ManagerEntry.ORDER).toList();
    List<ManagerEntry> buckets = new ArrayList<>();
    int count = updaters.size();
    for (ManagerEntry updater : updaters) {
      ManagerEntry bucket =
          new ManagerEntry(MERGED_UPDATERS, false, updater.apiVersion(), "", updater.time(), updater.fields());
      ManagerEntry first = count > MOST_UPDATERS ? extract(buckets, bucket) : null;
      if (first != null) {
        ManagerEntry existing = extract(managers, bucket);
        if (existing == null) {
          managers.removeIf(manager -> !manager.applied() && manager.time().equals(first.time())
              && manager.fields().equals(first.fields()));
        }
        managers.remove(updater);
        managers.add(bucket.with(bucket.fields().union((existing == null ? first : existing).fields())));
        count--;
      }
      buckets.add(bucket);
    }
  }

  /** Applies a configuration. The result still needs decoding. */
  public JsonObject apply(@Nullable JsonObject live, JsonObject configuration, boolean force) {
    check(configuration);
    // An apply to an object that is there turns on who owns what, so only the record of a new one can wait.
    OwnedValue owned = live == null ? claim(JsonObject.EMPTY, configuration) : null;
    if (owned != null && Merge.of(ManagedFields.strip(empty), configuration, schema) instanceof JsonObject created
        && PendingOwners.suit(empty, created)) {
      return PendingOwners.write(empty, keepLastAppliedCurrent(created, configuration), owned, asManagers(true),
          () -> applyNow(null, configuration, force));
    }
    return applyNow(live, configuration, force);
  }

  JsonObject applyNow(@Nullable JsonObject live, JsonObject configuration, boolean force) {
    JsonObject before = ManagedFields.strip(live == null ? empty : live);
    List<ManagerEntry> managers = ManagedFields.read(live == null ? empty : live);
    if (managers.isEmpty() && live != null) {
      take(managers, "before-first-apply", empty, before);
    }
    ManagerEntry applier = writer(name, true, Parts.of(configuration, schema).outside(ignored).minus(NEVER_OWNED));
    ManagerEntry previous = extract(managers, applier);
    Json merged = Merge.of(before, configuration, schema);
    if (previous != null && !previous.fields().minus(applier.fields()).isEmpty()) {
      FieldSet kept = managers.stream().map(ManagerEntry::fields).reduce(applier.fields(), FieldSet::union);
      merged = prune(merged, previous.fields(), kept.union(NEVER_OWNED));
    }
    JsonObject after = merged instanceof JsonObject object ? object : empty;
    Difference change = difference(before, after);
    if (!force) {
      refuseConflicts(managers, change.written().minus(handedOverByKubectl(before)));
    }
    managers.replaceAll(manager -> manager.with(manager.fields().minus(change.written()).minus(change.removed())));
    managers.add(after.equals(before) ? applier.at(previous == null ? "" : previous.time()) : applier);
    return ManagedFields.write(keepLastAppliedCurrent(after, configuration), managers);
  }

  private void check(JsonObject configuration) {
    if (!configuration.text("apiVersion").equals(empty.text("apiVersion"))
        || !configuration.text("kind").equals(empty.text("kind"))) {
      throw ApiFailure.badRequest("invalid object type: " + configuration.text("apiVersion") + ", Kind="
          + configuration.text("kind") + "; expected " + empty.text("apiVersion") + ", Kind=" + empty.text("kind"));
    }
    if (configuration.at("metadata", ManagedFields.KEY) instanceof JsonArray) {
      throw ApiFailure.badRequest("metadata.managedFields must be nil");
    }
    String problem = ShapeCheck.problem(configuration, schema);
    if (problem != null) {
      JsonObject metadata = configuration.object("metadata");
      throw ApiFailure.unclassified("failed to create typed patch object (" + metadata.text("namespace") + "/"
          + metadata.text("name") + "; " + empty.text("apiVersion") + ", Kind=" + empty.text("kind") + "): " + problem);
    }
  }

  /** Removes what the applier used to send and nobody now owns, with whatever hangs from it. */
  private Json prune(Json merged, FieldSet formerlyApplied, FieldSet owned) {
    FieldSet former = formerlyApplied.withNamedParents(schema);
    FieldSet all = partsOf(merged);
    FieldSet untouched = partsOf(Parts.remove(merged, schema, former));
    Json onlyWanted = Parts.remove(merged, schema, all.minus(untouched.union(owned.withNamedParents(schema))));
    return Parts.remove(merged, schema, all.minus(partsOf(onlyWanted)).intersect(former));
  }

  private FieldSet partsOf(Json value) {
    return Parts.of(value, schema).withNamedParents(schema);
  }

  private static void refuseConflicts(List<ManagerEntry> managers, FieldSet written) {
    List<Cause> causes = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (ManagerEntry manager : managers.stream().sorted(Comparator.comparing(ManagerEntry::name)).toList()) {
      List<String> paths = manager.fields().intersect(written).describe();
      paths.forEach(path -> causes.add(new Cause("FieldManagerConflict", "conflict with " + manager.describe(), path)));
      if (!paths.isEmpty()) {
        lines.add(
            paths.stream().collect(Collectors.joining("\n- ", "conflicts with " + manager.describe() + ":\n- ", "")));
      }
    }
    if (!causes.isEmpty()) {
      throw ApiFailure.of(409, "Conflict", causes.size() == 1
          ? "Apply failed with 1 conflict: " + causes.get(0).message() + ": " + causes.get(0).field()
          : "Apply failed with " + causes.size() + " conflicts: " + String.join("\n", lines)).because(causes);
    }
  }

  /** kubectl may take over, without force, whatever its last client-side apply set and nobody has changed since. */
  private FieldSet handedOverByKubectl(JsonObject live) {
    String annotation = lastApplied(live);
    if (annotation.isEmpty()) {
      return FieldSet.NONE;
    }
    try {
      JsonObject last = Json.parseObject(annotation);
      Difference since = Difference.between(last, live, schema);
      return last.text("apiVersion").equals(empty.text("apiVersion")) && ShapeCheck.problem(last, schema) == null
          ? Parts.of(last, schema).minus(since.written()).minus(since.removed())
          : FieldSet.NONE;
    } catch (MalformedJsonException notKubectls) {
      return FieldSet.NONE;
    }
  }

  private JsonObject keepLastAppliedCurrent(JsonObject result, JsonObject configuration) {
    if (lastApplied(result).isEmpty()) {
      return result;
    }
    JsonObject annotations = configuration.object("metadata").object("annotations");
    JsonObject recorded = annotations.has(LAST_APPLIED)
        ? configuration.withPath(annotations.without(LAST_APPLIED), "metadata", "annotations")
        : configuration;
    return result.withPath(Json.of(sortedDeeply(recorded) + "\n"), "metadata", "annotations", LAST_APPLIED);
  }

  private static Json sortedDeeply(Json value) {
    if (value instanceof JsonObject object) {
      return object.sorted().map((field, inner) -> sortedDeeply(inner));
    }
    return value instanceof JsonArray list ? list.map(FieldManager::sortedDeeply) : value;
  }

  private String lastApplied(JsonObject object) {
    return name.equals("kubectl") ? object.object("metadata").object("annotations").text(LAST_APPLIED) : "";
  }
}
