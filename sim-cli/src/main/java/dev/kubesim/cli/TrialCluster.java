package dev.kubesim.cli;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** An API server on which {@code init} tries each object, before it puts that in a scenario. */
final class TrialCluster {
  private static final Origin NOWHERE = new Origin("", 0);

  private final ApiServer server = ApiServer.create(new EventLoop(), Choices.of(0));

  /** Creates an object as an entry of {@code setup} would, or says why that is refused. */
  Optional<String> refusalOf(JsonObject object, String namespace) {
    try {
      JsonObject placed = ScenarioParts
          .setup(JsonObject.EMPTY.with("manifests", object).with("namespace", namespace), NOWHERE).getLast().object();
      create(namespace(Metadata.namespace(placed)));
      return create(placed);
    } catch (BadScenarioException e) {
      return Optional.of(e.problem());
    }
  }

  static JsonObject namespace(String name) {
    return JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Namespace").withPath(Json.of(name), "metadata",
        "name");
  }

  private Optional<String> create(JsonObject object) {
    ResourceType type = server.findType(object.text("apiVersion"), object.text("kind")).orElse(null);
    if (type == null) {
      // A run reads cert-manager's objects, and issues the Secrets that they ask for.
      return object.text("apiVersion").startsWith("cert-manager.io/")
          ? Optional.empty()
          : Optional.of("the project has no CRD for its kind");
    }
    // A webhook would stand in the way of the objects that follow, with nothing here to answer it.
    String options = "?fieldValidation=Strict" + (type.kind().endsWith("WebhookConfiguration") ? "&dryRun=All" : "");
    ApiResponse response = server.handle(type.namespaced()
        ? ApiRequest.post(type.path(URLEncoder.encode(Metadata.namespace(object), StandardCharsets.UTF_8)) + options,
            object)
        : ApiRequest.post(type.path("") + options,
            object.with("metadata", object.object("metadata").without("namespace"))));
    // One that needs its operator's conversion webhook can be tried only in a run.
    return response.isSuccess() || response.object().text("reason").matches("AlreadyExists|NotImplemented")
        ? Optional.empty()
        : Optional.of(response.object().text("message"));
  }
}
