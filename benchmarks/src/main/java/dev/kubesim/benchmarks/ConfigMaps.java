package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;

/** An API server on a loop of its own, and ConfigMaps to write to it. */
final class ConfigMaps {
  static final String PATH = "/api/v1/namespaces/default/configmaps";

  final EventLoop loop = new EventLoop();
  final ApiServer server = ApiServer.create(loop, Choices.of(0));

  private long edits;

  /** A ConfigMap with a value that it has never had. */
  JsonObject next(String name) {
    return JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "ConfigMap")
        .withPath(Json.of(name), "metadata", "name")
        .withPath(Json.of(Long.toString(++edits)), "data", "value");
  }

  ApiResponse require(ApiRequest request) {
    ApiResponse response = server.handle(request);
    if (!response.isSuccess()) {
      throw new IllegalStateException(response.object().text("message"));
    }
    return response;
  }
}
