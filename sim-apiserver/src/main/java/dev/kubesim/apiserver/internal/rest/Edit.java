package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.internal.fields.FieldManager;
import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.patch.JsonPatch;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.patch.StrategicPatch;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a create, update or patch, read and ready to be laid over whatever is live. */
final class Edit {
  private final Call call;
  private final Codec codec;
  private final FieldManager manager;
  private final Trail trail = new Trail();
  private final Json sent;
  private JsonObject undecoded = JsonObject.EMPTY;

  /** {@code known} is a decoded object, parts of which a caller in this JVM may be sending back. */
  Edit(Call call, Codec codec, FieldSet unowned, String now, JsonObject known) {
    this.call = call;
    this.codec = codec;
    manager =
        new FieldManager(codec.schema(), codec.empty(), unowned, call.target().subresource(), call.manager(), now);
    if (isPatch()) {
      sent = readPatch();
    } else {
      undecoded = Bodies.object(call, codec, trail);
      sent = placed(Bodies.decode(call, codec, undecoded, known, trail));
    }
  }

  private boolean isPatch() {
    return call.target().verb() == Verb.PATCH;
  }

  private Json readPatch() {
    Body body = call.request().body();
    String type = call.contentType();
    boolean strategic = !call.resource().isCustom();
    if (type.equals(ApiRequest.APPLY_PATCH)) {
      return Bodies.yaml(body, trail);
    }
    if (type.equals(ApiRequest.JSON_PATCH) || type.equals(ApiRequest.MERGE_PATCH)
        || (strategic && type.equals(ApiRequest.STRATEGIC_PATCH))) {
      return Bodies.json(body, trail);
    }
    throw Bodies.unsupported(ApiRequest.JSON_PATCH + ", " + ApiRequest.MERGE_PATCH + ", "
        + (strategic ? ApiRequest.STRATEGIC_PATCH + ", " : "") + ApiRequest.APPLY_PATCH);
  }

  /** {@code wanted} is what {@link #applyTo} gave. */
  Blanks blanks(JsonObject wanted) {
    return Blanks.of(call, call.isApply() && call.resource().isCustom() ? Bodies.asObject(sent) : undecoded, wanted);
  }

  /** The object that the client wants to create. */
  Draft draft() {
    JsonObject wanted = applyTo(null);
    boolean isUnlabelled = Metadata.labels(undecoded).isEmpty();
    return call.target().verb() == Verb.CREATE
        ? new Draft(wanted, Blanks.NONE, isUnlabelled)
        : new Draft(wanted.with("metadata", wanted.object("metadata").without("resourceVersion")), blanks(wanted),
            isUnlabelled);
  }

  /** The uid that a replacement demands of the live object, or empty. */
  String requiredUid() {
    return isPatch() ? "" : Metadata.uid(Bodies.asObject(sent));
  }

  /** The object that the client wants, decoded, with the record of who owns its fields. */
  JsonObject applyTo(@Nullable JsonObject live) {
    if (!isPatch()) {
      JsonObject wanted = manager.update(live, Bodies.asObject(sent));
      return live == null ? call.resource().strategy().withBlanksOf(undecoded, wanted) : wanted;
    }
    JsonObject base = Objects.requireNonNullElse(live, JsonObject.EMPTY);
    if (call.isApply()) {
      return apply(live, base);
    }
    Json patched = switch (call.contentType()) {
      case ApiRequest.JSON_PATCH -> JsonPatch.apply(base, sent);
      case ApiRequest.MERGE_PATCH -> MergePatch.apply(base, Bodies.asObject(sent));
      default ->
        StrategicPatch.apply(base, Bodies.asObject(sent).without("kind").without("apiVersion"), codec.schema());
    };
    undecoded = Bodies.asObject(patched);
    return placed(manager.update(live, decodePatched(undecoded, base)));
  }

  private JsonObject apply(@Nullable JsonObject live, JsonObject base) {
    JsonObject merged = manager.apply(live, Bodies.asObject(sent), Uri.flag(call.target().query(), "force"));
    String refusal = call.judge(trail);
    if (refusal != null) {
      throw ApiFailure.badRequest("error strict decoding YAML: " + refusal);
    }
    if (live == null && !Metadata.uid(merged).isEmpty()) {
      throw ApiFailure.conflict(call.type().group(), call.type().plural(), call.target().name(),
          "uid mismatch: the provided object specified uid " + Metadata.uid(merged)
              + ", and no existing object was found");
    }
    undecoded = merged;
    try {
      return placed(codec.decodeApplied(merged, ManagedFields.withRecordOf(merged, base)));
    } catch (DecodeException e) {
      throw ApiFailure.unclassified("failed to convert new object to proper version: " + e.getMessage());
    }
  }

  private JsonObject decodePatched(JsonObject patched, JsonObject live) {
    String refusal;
    try {
      String version = patched.text("apiVersion");
      if (!version.isEmpty() && !version.equals(live.text("apiVersion")) && !call.resource().isCustom()) {
        throw new DecodeException("the API version in the data (" + version
            + ") does not match the expected API version (" + live.text("apiVersion") + ")");
      }
      JsonObject decoded = codec.decode(patched, live, trail);
      refusal = call.judge(trail);
      if (refusal == null) {
        return decoded;
      }
    } catch (DecodeException e) {
      refusal = e.getMessage();
    }
    ValidatedField patch = ValidatedField.root(JsonObject.EMPTY, null).at("patch").holding(sent.toString());
    patch.invalid(String.valueOf(refusal));
    throw ApiFailure.invalid("", "", "", patch.causes());
  }

  /** Checks that the object is the one that the path names, and gives it the path's namespace. */
  private JsonObject placed(JsonObject object) {
    String namespace = call.target().namespace();
    JsonObject metadata = object.object("metadata");
    if (!namespace.isEmpty() && !metadata.text("namespace").isEmpty()
        && !metadata.text("namespace").equals(namespace)) {
      throw ApiFailure
          .badRequest("the namespace of the provided object does not match the namespace sent on the request");
    }
    if (call.target().verb() != Verb.CREATE && !metadata.text("name").equals(call.target().name())) {
      throw ApiFailure.badRequest("the name of the object (" + metadata.text("name")
          + ") does not match the name on the URL (" + call.target().name() + ")");
    }
    metadata = withDistinctOwners(metadata);
    return object.with("metadata",
        namespace.isEmpty() ? metadata.without("namespace") : metadata.with("namespace", namespace));
  }

  private JsonObject withDistinctOwners(JsonObject metadata) {
    List<Json> owners = metadata.array("ownerReferences").items();
    List<Json> distinct = owners.size() < 2 ? owners : owners.stream().distinct().toList();
    if (distinct.size() == owners.size()) {
      return metadata;
    }
    List<Json> repeated = new ArrayList<>(owners);
    distinct.forEach(repeated::remove);
    List<String> uids = new JsonArray(repeated).objects().stream().map(owner -> owner.text("uid")).toList();
    call.warnings().add(".metadata.ownerReferences contains duplicate entries; API server dedups owner references "
        + "in 1.20+, and may reject such requests as early as 1.24; please fix your requests; "
        + "duplicate UID(s) observed: " + String.join(", ", uids));
    return metadata.with("ownerReferences", new JsonArray(distinct));
  }
}
