package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.kinds.BuiltinCodec;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.registry.ScalePaths;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The scale subresource: a small view of its parent, through which only the replica count can be written. */
final class ScaleSubresource {
  private static final Codec CODEC = new BuiltinCodec("autoscaling/v1", "Scale", "io.k8s.api.autoscaling.v1.Scale");
  private static final List<String> SHOWN = List.of("name", "namespace", "uid", "resourceVersion", "creationTimestamp");

  private final ServerState cluster;
  private final AdmissionChain admission;
  private final Writes writes;

  ScaleSubresource(ServerState cluster, AdmissionChain admission, Writes writes) {
    this.cluster = cluster;
    this.admission = admission;
    this.writes = writes;
  }

  JsonObject get(Call call) {
    JsonObject parent = cluster.require(call.resource(), call.key());
    if (at(parent, paths(call).wanted()) == null) {
      throw ApiFailure.internal("the spec replicas field \"."
          + String.join(".", paths(call).wanted()) + "\" does not exist");
    }
    return view(parent, call);
  }

  JsonObject update(Call call) {
    Edit edit = new Edit(call, CODEC, FieldSet.NONE, cluster.now(), JsonObject.EMPTY);
    JsonObject parent = cluster.require(call.resource(), call.key());
    Writes.checkUid(call, edit.requiredUid(), parent);
    List<String> path = paths(call).wanted();
    JsonObject before = ManagedFields.lendToScale(parent, path, view(parent, call));
    JsonObject scale = admission.admitView(call, CODEC, edit.applyTo(before), before);
    ValidatedField replicas = ValidatedField.root(scale, null).at("spec").at("replicas");
    MetadataRules.labelsAndAnnotations(replicas.top().at("metadata"));
    if (!call.resource().isCustom()) {
      replicas.nonNegative();
    }
    replicas.refuseIfInvalid("autoscaling", "Scale", call.target().name());
    JsonObject wanted = ManagedFields.returnFromScale(parent, path, scale)
        .withPath(Json.of(replicas.integer()), path.toArray(new String[0]));
    String version = scale.object("metadata").text("resourceVersion");
    if (!version.isEmpty()) {
      wanted = wanted.withPath(Json.of(version), "metadata", "resourceVersion");
    }
    return view(writes.replace(call, "", wanted, parent), call);
  }

  private static ScalePaths paths(Call call) {
    return Objects.requireNonNull(call.resource().scale());
  }

  private static JsonObject view(JsonObject parent, Call call) {
    ScalePaths paths = paths(call);
    Json wanted = at(parent, paths.wanted());
    JsonObject status = JsonObject.builder()
        .put("replicas", Objects.requireNonNullElse(at(parent, paths.observed()), Json.of(0)))
        .putUnlessEmpty("selector", selector(at(parent, paths.selector()), call)).build();
    return CODEC.empty()
        .with("metadata", parent.object("metadata").map((name, value) -> SHOWN.contains(name) ? value : null))
        .with("spec", JsonObject.EMPTY.withOptional("replicas", Json.of(0).equals(wanted) ? null : wanted))
        .with("status", status);
  }

  private static String selector(@Nullable Json selector, Call call) {
    if (selector instanceof JsonObject object && !call.resource().isCustom()) {
      // Only a ReplicationController, in the core group, has a plain map for a selector.
      return LabelSelector.of(call.type().group().isEmpty() ? JsonObject.EMPTY.with("matchLabels", object) : object)
          .toString();
    }
    return selector instanceof Json.Text text ? text.value() : "";
  }

  private static @Nullable Json at(JsonObject object, List<String> path) {
    return object.at(path.toArray(new String[0]));
  }
}
