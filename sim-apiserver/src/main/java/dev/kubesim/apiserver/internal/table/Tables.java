package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.List;

/** Tables. */
@SuppressWarnings("DoNotCallSuggester")
public final class Tables {
  private Tables() {}

  public static JsonObject of(Resource resource, List<JsonObject> objects, String include, Instant now) {
    throw ApiFailure.notModelled("tables");
  }

  public static JsonObject metadataOnly(JsonObject object) {
    return JsonObject.EMPTY.with("kind", "PartialObjectMetadata").with("apiVersion", "meta.k8s.io/v1").with("metadata",
        object.object("metadata"));
  }
}
