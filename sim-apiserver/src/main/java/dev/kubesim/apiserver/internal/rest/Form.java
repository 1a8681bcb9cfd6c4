package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.table.Tables;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The shape in which a client wants objects: the first in its {@code Accept} header that the server can give. */
enum Form {
  WHOLE, TABLE, METADATA;

  private static final List<String> MEDIA_TYPES =
      List.of("application/json", "application/yaml", "application/*", "*/*");

  static Form accepted(String header, boolean list) {
    if (header.isEmpty() || header.equals("application/json")) {
      return WHOLE;
    }
    for (String choice : header.replace(" ", "").split(",", -1)) {
      List<String> parts = List.of(choice.split(";", -1));
      if (MEDIA_TYPES.contains(parts.get(0))) {
        if (!choice.contains(";as=")) {
          return WHOLE;
        }
        if (parts.contains("v=v1")
            && (parts.contains("as=Table") || parts.contains("as=PartialObjectMetadata" + (list ? "List" : "")))) {
          return parts.contains("as=Table") ? TABLE : METADATA;
        }
      }
    }
    throw ApiFailure.of(406, "NotAcceptable",
        "only the following media types are accepted: application/json, application/yaml");
  }

  JsonObject one(Call call, JsonObject object, Instant now) {
    if (this == WHOLE || object.text("kind").equals("Status")) {
      return object;
    }
    JsonObject version = object.object("metadata").map((name, value) -> name.equals("resourceVersion") ? value : null);
    return this == TABLE ? list(call, new Lists.Page(List.of(object), version), now) : Tables.metadataOnly(object);
  }

  /** The form of each event of one watch. Only the first table says what its columns are. */
  UnaryOperator<JsonObject> stream(Call call, Supplier<Instant> clock) {
    boolean[] headed = {false};
    return object -> {
      JsonObject formed = one(call, object, clock.get());
      boolean repeats = headed[0];
      headed[0] = this == TABLE;
      return repeats ? formed.with("columnDefinitions", Json.Null.INSTANCE) : formed;
    };
  }

  JsonObject list(Call call, Lists.Page page, Instant now) {
    return switch (this) {
      case WHOLE -> page.toList(call.resource());
      case TABLE -> Tables.of(call.resource(), page.items(), call.target().parameter("includeObject"), now)
          .with("metadata", page.metadata());
      case METADATA -> JsonObject.EMPTY.with("kind", "PartialObjectMetadataList").with("apiVersion", "meta.k8s.io/v1")
          .with("metadata", page.metadata())
          .with("items",
              page.items().isEmpty()
                  ? Json.Null.INSTANCE
                  : JsonArray.copyOf(page.items()).mapObjects(Tables::metadataOnly));
    };
  }
}
