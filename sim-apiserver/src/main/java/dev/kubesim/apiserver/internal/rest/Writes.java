package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.Strategy;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.Advice;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.schema.Spelling;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Creates and updates. The steps come in the real server's order, since that decides which refusal a client gets. */
final class Writes {
  private static final List<String> SERVER_OWNED =
      List.of("uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink");
  /** The resources whose keys in etcd, which one message quotes, are not under their own names. */
  private static final Map<String, String> STORAGE_FOLDERS =
      Map.of("services", "services/specs", "endpoints", "services/endpoints",
          "replicationcontrollers", "controllers", "ingresses", "ingress", "nodes", "minions",
          "customresourcedefinitions", "apiextensions.k8s.io/customresourcedefinitions");
  private static final int NAME_ATTEMPTS = 8;

  private final ServerState cluster;
  private final Admission admission;

  Writes(ServerState cluster, Admission admission) {
    this.cluster = cluster;
    this.admission = admission;
  }

  Answer create(Call call) {
    return new Answer(201, insert(call, Draft.of(call, cluster.now(), () -> edit(call, JsonObject.EMPTY).draft())));
  }

  /** An update or a patch, of the object or of a subresource that shows the whole object. */
  Answer update(Call call) {
    JsonObject stored = cluster.store().get(call.type(), call.key());
    boolean sameVersion = stored != null && stored.text("apiVersion").equals(call.type().apiVersion());
    Edit edit = edit(call, stored != null && sameVersion ? stored : JsonObject.EMPTY);
    JsonObject live = sameVersion ? stored : cluster.read(call.resource(), call.key());
    if (live == null) {
      boolean creates = call.isApply()
          || (call.target().verb() == Verb.UPDATE && call.resource().strategy().has(Trait.CREATE_ON_UPDATE));
      if (!creates || !call.target().subresource().isEmpty()) {
        throw ApiFailure.notFound(call.type(), call.target().name());
      }
      checkUid(call, edit.requiredUid(), JsonObject.EMPTY);
      admission.authorizeCreate(call);
      return new Answer(201, insert(call, Draft.of(call, cluster.now(), edit::draft)));
    }
    checkUid(call, edit.requiredUid(), live);
    JsonObject wanted = edit.applyTo(live);
    return new Answer(200, replace(call, call.target().subresource(), wanted, live, edit.blanks(wanted)));
  }

  private Edit edit(Call call, JsonObject known) {
    Resource resource = call.resource();
    String subresource = call.target().subresource();
    FieldSet unowned = resource.hasStatus() ? Strategy.STATUS : FieldSet.NONE;
    return new Edit(call, resource.codec(),
        subresource.isEmpty() ? unowned : resource.strategy().unownedThrough(subresource), cluster.now(), known);
  }

  static void checkUid(Call call, String required, JsonObject live) {
    if (!required.isEmpty() && !required.equals(Metadata.uid(live))) {
      ResourceType type = call.type();
      String folder = call.resource().isCustom()
          ? type.group() + "/" + type.plural()
          : STORAGE_FOLDERS.getOrDefault(type.plural(), type.plural());
      throw ApiFailure.conflict(type.group(), type.plural(), call.target().name(),
          "StorageError: invalid object, Code: 4, Key: /registry/" + folder + "/" + call.key()
              + ", ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: " + required
              + ", UID in object meta: " + Metadata.uid(live));
    }
  }

  private JsonObject insert(Call call, Draft draft) {
    Resource resource = call.resource();
    Strategy strategy = resource.strategy();
    WriteContext context = cluster.context(call.warnings()::add);
    JsonObject admitted = admission.mutate(call, draft.wanted(), null, context);
    JsonObject metadata = named(admitted.object("metadata"), resource)
        .map((name, value) -> SERVER_OWNED.contains(name) ? null : value)
        .with("uid", cluster.newUid()).with("creationTimestamp", cluster.now());
    JsonObject object =
        admitted.with("metadata", strategy.has(Trait.GENERATION) ? metadata.with("generation", 1) : metadata);
    if (resource.hasStatus() && !strategy.has(Trait.STATUS_ON_CREATE)) {
      object = object.withOptional("status", resource.codec().empty().get("status"));
    }
    object = strategy.prepare(object, null, context);
    // What a webhook has patched is decoded anew, and its labels are then its own.
    if (draft.isUnlabelled() && admitted.equals(draft.wanted())) {
      object = strategy.withDefaultedLabels(object);
    }
    validate(call, "", object, null);
    admission.validate(call, object, null);
    if (!metadata.text("resourceVersion").isEmpty() && !metadata.text("resourceVersion").equals("0")) {
      throw ApiFailure.unclassified("resourceVersion should not be set on objects to be created");
    }
    JsonObject taken = cluster.store().get(resource.storage(), ObjectKey.of(object));
    if (taken != null) {
      throw ApiFailure.alreadyExists(resource.type(), Metadata.name(object), Metadata.isBeingDeleted(taken));
    }
    JsonObject read = resource.codec().decode(object, admitted, new Trail());
    JsonObject saved = save(call, read, draft.blanks());
    // Defaults for what the server has just reset or added come only with reading, so the next write stores them.
    if (cluster.stores(call) && resource.type().equals(resource.storage())
        && !(Objects.equals(object.get("status"), read.get("status"))
            && Metadata.labels(object).equals(Metadata.labels(read)))) {
      cluster.store().noteWritten(resource.storage(), object);
    }
    return saved;
  }

  private JsonObject named(JsonObject metadata, Resource resource) {
    String prefix = metadata.text("generateName");
    if (prefix.isEmpty() || !metadata.text("name").isEmpty()) {
      return metadata;
    }
    ObjectKey key;
    int attempts = 0;
    do {
      key = new ObjectKey(metadata.text("namespace"), cluster.newName(prefix));
    } while (cluster.store().get(resource.storage(), key) != null && ++attempts < NAME_ATTEMPTS);
    return metadata.with("name", key.name());
  }

  /** Replaces {@code live} by the rules of a subresource, or of the object itself if that is empty. */
  JsonObject replace(Call call, String subresource, JsonObject wanted, JsonObject live) {
    return replace(call, subresource, wanted, live, Blanks.NONE);
  }

  private JsonObject replace(Call call, String subresource, JsonObject wanted, JsonObject live, Blanks blanks) {
    Resource resource = call.resource();
    WriteContext context = cluster.context(call.warnings()::add);
    JsonObject admitted = admission.mutate(call, wanted, live, context);
    checkVersion(call, admitted, live);
    JsonObject object = admitted.with("metadata", inherit(admitted.object("metadata"), live.object("metadata")));
    Strategy strategy = resource.strategy();
    if (!subresource.isEmpty()) {
      object = strategy.prepareSubresource(subresource, object, live);
    } else if (resource.hasStatus()) {
      object = object.withOptional("status", live.get("status"));
    }
    JsonObject old = resource.isCustom() ? live : Spelling.respell(live, object, resource.codec().schema());
    if (subresource.isEmpty()) {
      object = strategy.prepare(object, old, context);
    }
    // A webhook that changes the object leaves it with no blanks.
    JsonObject compared = blanks.holders().isEmpty() || !admitted.equals(wanted) ? old : blanks.unlike(old);
    if (strategy.has(Trait.GENERATION) && !subresource.equals("status") && strategy.movesGeneration(object, compared)) {
      object = object.withPath(Json.of(Metadata.generation(live) + 1), "metadata", "generation");
    }
    validate(call, subresource, object, compared);
    admission.validate(call, object, live);
    if (Metadata.isBeingDeleted(live) && Metadata.finalizers(object).isEmpty() && !strategy.isHeld(object)
        && live.object("metadata").integer("deletionGracePeriodSeconds", 0) == 0) {
      if (cluster.stores(call)) {
        cluster.store().remove(resource.storage(), live);
      }
      return object;
    }
    JsonObject decoded = resource.codec().decode(object, admitted, new Trail());
    // With blank metadata, the real server sees each apply as a change, and so moves its manager's time.
    return saveIfChanged(call, blanks.metadata().isEmpty() ? ManagedFields.ignoringTimes(decoded, old) : decoded, live,
        blanks);
  }

  private static void checkVersion(Call call, JsonObject object, JsonObject live) {
    String version = object.object("metadata").text("resourceVersion");
    if (version.equals(live.object("metadata").text("resourceVersion"))) {
      return;
    }
    if (!version.matches("[0-9]{0,19}")) {
      throw ApiFailure.unclassified("strconv.ParseUint: parsing " + Json.of(version) + ": invalid syntax");
    }
    if (!version.isEmpty() && !version.equals("0")) {
      throw ApiFailure.modified(call.type(), call.target().name());
    }
    if (call.resource().strategy().has(Trait.NEEDS_VERSION)) {
      ValidatedField field = ValidatedField.root(object, null).at("metadata").at("resourceVersion").holding(Json.of(0));
      field.invalid("must be specified for an update");
      field.refuseIfInvalid(call.type().group(), call.type().plural(), call.target().name());
    }
  }

  /** Takes from the live metadata what a client cannot change, or need not repeat. */
  private static JsonObject inherit(JsonObject metadata, JsonObject live) {
    JsonObject inherited = metadata.without("selfLink").withOptional("generation", live.get("generation"));
    for (String name : List.of("resourceVersion", "creationTimestamp", "deletionTimestamp")) {
      inherited = live.has(name) ? inherited.withOptional(name, live.get(name)) : inherited;
    }
    for (String name : List.of("uid", "deletionGracePeriodSeconds")) {
      inherited = inherited.has(name) ? inherited : inherited.withOptional(name, live.get(name));
    }
    return inherited;
  }

  private static void validate(Call call, String subresource, JsonObject object, @Nullable JsonObject live) {
    Strategy strategy = call.resource().strategy();
    ValidatedField root = ValidatedField.root(object, live);
    MetadataRules.validate(root.at("metadata"), strategy::checkName);
    if (subresource.isEmpty()) {
      strategy.validate(root);
    } else {
      strategy.validateSubresource(subresource, root);
    }
    root.refuseIfInvalid(call.type().group(), call.type().kind(), Metadata.name(object));
    if (subresource.isEmpty() && !call.resource().isCustom()) {
      Advice.about(root, call.warnings());
    }
  }

  /** A write that changes nothing makes no revision. */
  JsonObject saveIfChanged(Call call, JsonObject object, JsonObject live, Blanks blanks) {
    Resource resource = call.resource();
    JsonObject written = cluster.store().written(resource.storage(), ObjectKey.of(live));
    // What only this version has is lost in storage, and so is no change.
    boolean same =
        (written != null && ManagedFields.areEqual(blanks.asWritten(cluster.toStorage(object, resource)), written))
            || (!resource.isCustom() && !resource.type().equals(resource.storage())
                && ManagedFields.areEqual(object, live));
    return same ? live : save(call, object, blanks);
  }

  private JsonObject save(Call call, JsonObject object, Blanks blanks) {
    Resource resource = call.resource();
    JsonObject storable = cluster.toStorage(object, resource);
    if (storable.depth() > InputLimits.DEPTH) {
      throw ApiFailure.badRequest("exceeded max depth of " + InputLimits.DEPTH);
    }
    if (storable.weight() > InputLimits.OBJECT_BYTES) {
      throw ApiFailure.tooLarge("an object is limited to " + InputLimits.OBJECT_BYTES + " bytes");
    }
    // A conversion may stop the request, so it comes before the write.
    JsonObject shown = cluster.convert(storable, resource);
    if (!cluster.stores(call)) {
      return shown;
    }
    JsonObject stored = cluster.store().put(resource.storage(), storable);
    if (!blanks.metadata().isEmpty()) {
      cluster.store().noteWritten(resource.storage(), blanks.asWritten(storable));
    }
    return resource.type().equals(resource.storage()) ? stored : ObjectStore.at(shown, cluster.store().version());
  }
}
