package dev.kubesim.apiserver.internal.discovery;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** OpenAPI v3, one document for each group and version: what kubectl and Helm need to validate, patch and explain. */
final class OpenApi {
  private static final String KIND = "x-kubernetes-group-version-kind";
  private static final JsonArray WRITE_PARAMETERS = JsonArray.copyOf(Stream
      .of("dryRun", "fieldManager", "fieldValidation")
      .map(
          name -> JsonObject.EMPTY.with("name", name).with("in", "query").withPath(Json.of("string"), "schema", "type"))
      .toList());

  private OpenApi() {}

  static ApiResponse answer(ApiRequest request, List<String> path, Registry registry) {
    if (path.equals(List.of("openapi", "v2"))) {
      return version2(request.headers().getOrDefault("accept", ""));
    }
    Map<String, List<Resource>> documents = new LinkedHashMap<>();
    for (Resource resource : registry.served()) {
      String name = (resource.type().group().isEmpty() ? "api/" : "apis/") + resource.type().apiVersion();
      documents.computeIfAbsent(name, unused -> new ArrayList<>()).add(resource);
    }
    if (path.equals(List.of("openapi", "v3"))) {
      JsonObject.Builder index = JsonObject.builder();
      documents.keySet()
          .forEach(name -> index.put(name, JsonObject.EMPTY.with("serverRelativeURL", "/openapi/v3/" + name)));
      return ApiResponse.of(200, JsonObject.EMPTY.with("paths", index.build()));
    }
    List<Resource> resources = documents.get(String.join("/", path).replaceFirst("^openapi/v3/", ""));
    if (resources == null) {
      throw ApiFailure.noSuchPath();
    }
    return ApiResponse.of(200, document(resources));
  }

  /** kubectl asks for this before it applies a {@code List}. Finding no schema, it leaves validation to the server. */
  private static ApiResponse version2(String accept) {
    if (!accept.contains("protobuf")) {
      throw ApiFailure.notModelled("OpenAPI v2 as JSON");
    }
    byte[] swagger = UnknownFieldSet.newBuilder()
        .addField(1, UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFromUtf8("2.0")).build())
        .build().toByteArray();
    return new ApiResponse(200, "application/octet-stream", List.of(), new Body.Bytes(swagger));
  }

  private static JsonObject document(List<Resource> resources) {
    OpenApiSchemas schemas = new OpenApiSchemas();
    JsonObject.Builder paths = JsonObject.builder();
    for (Resource resource : resources) {
      ResourceType type = resource.type();
      JsonObject kind =
          JsonObject.EMPTY.with("group", type.group()).with("version", type.version()).with("kind", type.kind());
      JsonObject schema =
          JsonObject.EMPTY.with("schema", schemas.add(resource, JsonObject.EMPTY.with(KIND, JsonArray.of(kind))));
      JsonObject read = JsonObject.EMPTY.with(KIND, kind).withPath(Json.of("OK"), "responses", "200", "description");
      JsonObject write = read.with("parameters", WRITE_PARAMETERS);
      JsonObject whole = write.withPath(schema, "requestBody", "content", "application/json");
      JsonObject patch = write;
      for (String media : List.of(ApiRequest.APPLY_PATCH, ApiRequest.JSON_PATCH, ApiRequest.MERGE_PATCH,
          resource.isCustom() ? ApiRequest.MERGE_PATCH : ApiRequest.STRATEGIC_PATCH)) {
        patch = patch.withPath(JsonObject.EMPTY, "requestBody", "content", media);
      }
      paths.put(type.path("{namespace}"), JsonObject.EMPTY.with("post", whole));
      if (resource.isStored()) {
        paths.put(type.path("{namespace}") + "/{name}", JsonObject.EMPTY
            .with("get", read.withPath(schema, "responses", "200", "content", "application/json")).with("put", whole)
            .with("patch", patch).with("delete", read));
      }
    }
    return JsonObject.EMPTY.with("openapi", "3.0.0")
        .with("info", JsonObject.EMPTY.with("title", "Kubernetes").with("version", "1.34")).with("paths", paths.build())
        .withPath(schemas.all(), "components", "schemas");
  }
}
