package dev.kubesim.apiserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A server to test, spoken to in YAML's flow style with the outer braces left off. */
final class Api {
  static final String MAPS = "/api/v1/namespaces/default/configmaps";
  static final String PODS = "/api/v1/namespaces/default/pods";
  static final String SERVICES = "/api/v1/namespaces/default/services";
  static final String DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments";
  static final String WIDGETS = "/apis/example.com/v1/namespaces/default/widgets";
  static final String DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
  static final String CONTAINERS = "containers: [{name: app, image: 'app:1'}]";
  static final String WORKLOAD =
      "selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {" + CONTAINERS + "}}";

  final EventLoop loop = new EventLoop();
  final ApiServer server;

  Api() {
    this(1);
  }

  Api(long seed) {
    server = ApiServer.create(loop, Choices.of(seed));
  }

  /** What one request has received so far. */
  static final class Inbox implements Receiver {
    final List<WatchEvent> events = new ArrayList<>();
    ApiResponse response;
    boolean closed;

    @Override
    public void onResponse(ApiResponse answer) {
      response = answer;
    }

    @Override
    public void onFailure(IOException cause) {
      throw new UncheckedIOException(cause);
    }

    @Override
    public void onEvent(WatchEvent event) {
      events.add(event);
    }

    @Override
    public void onWatchClosed() {
      closed = true;
    }

    List<String> summary() {
      return events.stream().map(event -> (event.type() + " " + Metadata.name(event.object())).strip()).toList();
    }
  }

  static Json value(String yaml) {
    return YamlReader.read(yaml.getBytes(StandardCharsets.UTF_8), key -> {});
  }

  static JsonObject object(String fields) {
    return (JsonObject) value("{" + fields + "}");
  }

  /** The object of a response that must have succeeded. */
  static JsonObject ok(ApiResponse response) {
    assertThat(response.isSuccess()).as(() -> response.object().toString()).isTrue();
    return response.object();
  }

  static List<String> causes(ApiResponse response) {
    return response.object().object("details").array("causes").objects().stream()
        .map(cause -> cause.text("field") + " " + cause.text("reason").replace("FieldValue", "")).distinct().toList();
  }

  /** Each manager's name and the fields that it owns. */
  static Map<String, Json> owners(JsonObject object) {
    return object.object("metadata").array("managedFields").objects().stream()
        .collect(Collectors.toMap(entry -> entry.text("manager"), entry -> entry.object("fieldsV1")));
  }

  /** An object for a collection. Its name is {@code a} unless the fields give another. */
  JsonObject manifest(String collection, String fields) {
    RequestTarget target = RequestTarget.of(ApiRequest.get(collection)).orElseThrow();
    String apiVersion = (target.group().isEmpty() ? "" : target.group() + "/") + target.version();
    return MergePatch.apply(object("metadata: {name: a}").with("apiVersion", apiVersion).with("kind",
        server.findType(target.plural()).orElseThrow().kind()), object(fields));
  }

  ApiResponse create(String collection, String fields) {
    return server.handle(ApiRequest.post(collection, manifest(collection, fields)));
  }

  ApiResponse apply(String collection, String manager, String fields) {
    return server.handle(
        ApiRequest.patch(collection + "/a?fieldManager=" + manager, ApiRequest.APPLY_PATCH,
            manifest(collection, fields)));
  }

  ApiResponse merge(String uri, String fields) {
    return server.handle(ApiRequest.patch(uri, ApiRequest.MERGE_PATCH, object(fields)));
  }

  ApiResponse get(String uri) {
    return server.handle(ApiRequest.get(uri));
  }

  ApiResponse delete(String uri) {
    return server.handle(ApiRequest.delete(uri));
  }

  ApiResponse send(String method, String uri, String contentType, byte[] body) {
    return server.handle(new ApiRequest(method, uri, Map.of("content-type", contentType), new Body.Bytes(body)));
  }

  Inbox watch(String uri) {
    Inbox inbox = new Inbox();
    server.send(ApiRequest.get(uri), inbox);
    return inbox;
  }

  /** Installs Widgets, with this schema for their spec. */
  ApiResponse define(String specSchema) {
    String schema = "schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, " + specSchema
        + "}, status: {type: object, x-kubernetes-preserve-unknown-fields: true}}}}";
    JsonObject definition = manifest(DEFINITIONS, "metadata: {name: widgets.example.com}, spec: {group: example.com, "
        + "scope: Namespaced, names: {plural: widgets, kind: Widget, shortNames: [wg]}, "
        + "versions: [{name: v1, served: true, "
        + "storage: true, subresources: {status: {}, scale: {specReplicasPath: .spec.size, "
        + "statusReplicasPath: .status.size}}, "
        + schema + "}, {name: v2, served: true, storage: false, " + schema + "}]}");
    return server.handle(
        ApiRequest.patch(DEFINITIONS + "/widgets.example.com?fieldManager=test", ApiRequest.APPLY_PATCH, definition));
  }
}
