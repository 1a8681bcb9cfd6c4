package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.util.List;
import java.util.Optional;

/** An API server with nothing but a scenario's CRDs, which says what they accept at far less cost than a run. */
final class Admission {
  private final ApiServer server = ApiServer.create(new EventLoop(), Choices.of(0));

  Admission(List<JsonObject> manifests) {
    for (JsonObject manifest : manifests) {
      if (manifest.text("kind").equals("CustomResourceDefinition")) {
        server.handle(ApiRequest.post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
            manifest.with("spec", manifest.object("spec").without("conversion"))));
      }
    }
  }

  Optional<ResourceType> typeOf(JsonObject object) {
    return server.findType(object.text("apiVersion"), object.text("kind"));
  }

  Optional<ResourceType> typeOf(String name) {
    return server.findType(name);
  }

  boolean accepts(ResourceType type, JsonObject object) {
    return server.handle(ApiRequest.post(collection(type) + "?dryRun=All&fieldValidation=Strict", placed(object)))
        .isSuccess();
  }

  /** Whether the object may go from one spec to the other, which rules about {@code oldSelf} decide. */
  boolean accepts(ResourceType type, JsonObject object, JsonObject from, JsonObject to) {
    String path = collection(type) + "/" + Metadata.name(object);
    if (!server.handle(ApiRequest.post(collection(type), placed(object.with("spec", from)))).isSuccess()) {
      return false;
    }
    ApiResponse patched = server.handle(ApiRequest.patch(path + "?dryRun=All&fieldValidation=Strict",
        ApiRequest.MERGE_PATCH, JsonObject.EMPTY.with("spec", MergePatches.between(from, to))));
    server.handle(ApiRequest.delete(path));
    return patched.isSuccess();
  }

  private static String collection(ResourceType type) {
    return type.path(type.namespaced() ? "default" : "");
  }

  private static JsonObject placed(JsonObject object) {
    return object.with("metadata", object.object("metadata").without("namespace").without("finalizers"));
  }
}
