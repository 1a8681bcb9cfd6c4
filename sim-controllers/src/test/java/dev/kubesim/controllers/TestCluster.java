package dev.kubesim.controllers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A real API server on an event loop, and what a test does to it as a user. */
final class TestCluster {
  final EventLoop loop = new EventLoop();
  final CountingScheduler timers = new CountingScheduler(loop);
  final Choices choices;
  final ApiServer server;
  /** What controllers on {@link #direct} have sent. */
  final List<ApiRequest> requests = new ArrayList<>();

  TestCluster(long seed) {
    choices = Choices.of(seed);
    server = ApiServer.create(loop, choices.stream("server"));
  }

  /** With every controller but those named, answered synchronously. */
  static TestCluster running(String... except) {
    TestCluster cluster = new TestCluster(1);
    cluster.startControlPlane(except);
    return cluster;
  }

  Cancellable startControlPlane(String... except) {
    return ControlPlane.start(server, name -> new ControllerContext(timers, direct(), choices.stream(name)),
        Set.of(except));
  }

  Cancellable startControlPlane(List<PodRule> rules) {
    return ControlPlane.start(server, name -> new ControllerContext(timers, direct(), choices.stream(name)), Set.of(),
        rules);
  }

  Cancellable start(String name, Connection connection) {
    return BuiltinControllers.start(name, new ControllerContext(timers, connection, choices.stream(name)));
  }

  Connection direct() {
    return (request, receiver) -> {
      requests.add(request);
      return server.send(request, receiver);
    };
  }

  void pass(int seconds) {
    loop.runFor(Duration.ofSeconds(seconds));
  }

  JsonObject create(JsonObject object) {
    String namespace = Metadata.namespace(object).isEmpty() ? "default" : Metadata.namespace(object);
    return accepted(ApiRequest.post(type(object).path(namespace), object));
  }

  JsonObject patch(JsonObject object, String template, Object... arguments) {
    return accepted(ApiRequest.patch(path(object), ApiRequest.MERGE_PATCH, Manifests.json(template, arguments)));
  }

  void scale(JsonObject set, int replicas) {
    patch(set, "{'spec': {'replicas': %d}}", replicas);
  }

  void letGo(JsonObject held) {
    patch(held, "{'metadata': {'finalizers': null}}");
  }

  void delete(JsonObject object) {
    delete(object, "Background");
  }

  void delete(JsonObject object, String policy) {
    accepted(ApiRequest.delete(path(object), JsonObject.EMPTY.with("propagationPolicy", policy)));
  }

  JsonObject accepted(ApiRequest request) {
    ApiResponse response = server.handle(request);
    assertThat(response.isSuccess()).as(() -> request.uri() + ": " + response.object()).isTrue();
    return response.object();
  }

  String path(JsonObject object) {
    return type(object).path(Metadata.namespace(object)) + "/" + Metadata.name(object);
  }

  JsonObject current(JsonObject object) {
    return server.object(type(object), ObjectKey.of(object)).orElseThrow();
  }

  boolean exists(JsonObject object) {
    return server.object(type(object), ObjectKey.of(object)).filter(it -> Metadata.uid(it).equals(Metadata.uid(object)))
        .isPresent();
  }

  List<JsonObject> all(String plural) {
    return server.objects(server.findType(plural).orElseThrow());
  }

  List<String> names(String plural) {
    return all(plural).stream().map(Metadata::name).toList();
  }

  List<JsonObject> activePodsOf(JsonObject set) {
    return server.objects(Pods.TYPE).stream().filter(Pods::isActive)
        .filter(pod -> Metadata.controller(pod).filter(owner -> owner.uid().equals(Metadata.uid(set))).isPresent())
        .toList();
  }

  /** Each Event about {@code object}, as "component reason: message". */
  List<String> events(JsonObject object) {
    return server.objects(server.findType("v1", "Event").orElseThrow()).stream()
        .filter(event -> Json.of(Metadata.uid(object)).equals(event.at("involvedObject", "uid")))
        .map(event -> event.text("reportingComponent") + " " + event.text("reason") + ": "
            + event.text("message"))
        .toList();
  }

  private ResourceType type(JsonObject object) {
    return server.findType(object.text("apiVersion"), object.text("kind")).orElseThrow();
  }
}
