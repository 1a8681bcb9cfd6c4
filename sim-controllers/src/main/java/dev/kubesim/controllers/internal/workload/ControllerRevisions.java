package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Store;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The templates that a DaemonSet or StatefulSet has had, kept as ControllerRevisions. */
public final class ControllerRevisions {
  public static final ResourceType TYPE =
      new ResourceType("apps", "v1", "ControllerRevision", "controllerrevisions", true);
  /** The label by which a Pod names its revision. */
  public static final String POD_LABEL = "controller-revision-hash";

  private static final Comparator<JsonObject> ORDER =
      Comparator.comparingLong(ControllerRevisions::number).thenComparing(WorkloadSpecs.OLDEST_FIRST);

  private final JsonObject owner;
  private final List<JsonObject> revisions;
  private final WritePlan writes;
  private final JsonObject latest;
  private long collisions;

  /**
   * Plans whatever makes {@code owner}'s template the latest revision.
   *
   * @param claimed the revisions that {@code owner} controls
   * @param cached every revision, to tell which names are taken
   * @param hashLabel the label in which a new revision carries its hash
   */
  public ControllerRevisions(JsonObject owner, List<JsonObject> claimed, Store cached, String hashLabel,
      WritePlan writes) {
    this.owner = owner;
    this.revisions = claimed.stream().sorted(ORDER).toList();
    this.writes = writes;
    this.collisions = WorkloadSpecs.reported(owner, "collisionCount");
    long next = revisions.stream().mapToLong(ControllerRevisions::number).max().orElse(0) + 1;
    this.latest = revisions.stream().filter(this::hasOwnersTemplate).reduce((older, newer) -> newer)
        .map(known -> promote(known, next)).orElseGet(() -> add(next, cached, hashLabel));
  }

  public static JsonObject template(JsonObject revision) {
    return WorkloadSpecs.template(revision.object("data")).without("$patch");
  }

  /** The revision that has the owner's template. */
  public JsonObject latest() {
    return latest;
  }

  public Optional<JsonObject> named(String name) {
    return revisions.stream().filter(revision -> Metadata.name(revision).equals(name)).findFirst();
  }

  /** The owner's {@code collisionCount}. */
  public long collisions() {
    return collisions;
  }

  /** Every revision but the latest, oldest first. */
  public List<JsonObject> earlier() {
    return revisions.stream().filter(revision -> !Metadata.name(revision).equals(Metadata.name(latest))).toList();
  }

  /** By how many {@code counted} exceed the {@code revisionHistoryLimit}. */
  public long excess(List<JsonObject> counted) {
    return Math.max(0, counted.size() - Math.max(0, owner.object("spec").integer("revisionHistoryLimit", 10)));
  }

  private JsonObject promote(JsonObject known, long next) {
    if (!known.equals(revisions.get(revisions.size() - 1))) {
      writes.update(TYPE, known.with("revision", next));
    }
    return known;
  }

  private JsonObject add(long number, Store cached, String hashLabel) {
    JsonObject template = WorkloadSpecs.template(owner);
    while (true) {
      String hash = TemplateHash.of(template, collisions);
      String name = TemplateHash.name(owner, hash);
      // The data is the patch that "kubectl rollout undo" applies, and compares byte for byte with its own.
      JsonObject revision = WorkloadSpecs.newChild(TYPE, owner).withPath(Json.of(name), "metadata", "name")
          .withPath(Metadata.labels(template).with(hashLabel, hash), "metadata", "labels")
          .withPath(WorkloadSpecs.annotations(owner), "metadata", "annotations")
          .withPath(TemplateHash.inOrder(template.with("$patch", "replace")), "data", "spec", "template")
          .with("revision", number);
      JsonObject namesake = cached.get(ObjectKey.of(revision));
      if (namesake == null) {
        writes.create(TYPE, revision);
      }
      if (namesake == null || hasOwnersTemplate(namesake)) {
        return revision;
      }
      collisions++;
    }
  }

  private boolean hasOwnersTemplate(JsonObject revision) {
    return template(revision).equals(WorkloadSpecs.template(owner));
  }

  private static long number(JsonObject revision) {
    return revision.integer("revision", 0);
  }
}
