package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.patch.ThreeWayDiff;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Optional;

/** What {@code kubectl apply} works out on the client, for a built-in kind or a custom one. */
public final class ClientSideApply {
  public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
  public static final String FIELD_MANAGER = "kubectl-client-side-apply";

  private ClientSideApply() {}

  /** The manifest as kubectl creates it: with a copy of itself in {@link #LAST_APPLIED}. */
  public static JsonObject annotated(JsonObject manifest) {
    JsonObject bare = manifest.withPath(annotations(manifest).without(LAST_APPLIED), "metadata", "annotations");
    return bare.withPath(Json.of(bare + "\n"), "metadata", "annotations", LAST_APPLIED);
  }

  /** The media type of this kind's patches: strategic for a built-in kind, and JSON merge for a custom one. */
  public static String patchType(ResourceType type) {
    return schema(type).isPresent() ? ApiRequest.STRATEGIC_PATCH : ApiRequest.MERGE_PATCH;
  }

  /** The patch that applies {@code manifest} over {@code current}, annotation included. Empty if none is needed. */
  public static JsonObject patch(ResourceType type, JsonObject manifest, JsonObject current) {
    String recorded = annotations(current).text(LAST_APPLIED);
    JsonObject lastApplied = recorded.isEmpty() ? JsonObject.EMPTY : Json.parseObject(recorded);
    return threeWayPatch(type, lastApplied, annotated(manifest), current);
  }

  /**
   * Removes what {@code lastApplied} has and {@code modified} lacks, and sets what {@code current} has otherwise.
   *
   * @throws IllegalArgumentException if an item of a merged list lacks its key, such as a container's name
   */
  public static JsonObject threeWayPatch(ResourceType type, JsonObject lastApplied, JsonObject modified,
      JsonObject current) {
    try {
      return ThreeWayDiff.of(lastApplied, modified, current, schema(type).orElse(Schema.ANY));
    } catch (ApiFailure e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static Optional<Schema> schema(ResourceType type) {
    return BuiltinResources.REGISTRY.find(type).map(resource -> resource.codec().schema());
  }

  private static JsonObject annotations(JsonObject object) {
    return object.object("metadata").object("annotations");
  }
}
