package dev.kubesim.controllers;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Arrays;

/** Small objects for tests. */
final class Manifests {
  private static final String POD_SPEC = "{'containers': [{'name': 'main', 'image': 'shop:1'}]}";

  private Manifests() {}

  /** Parses JSON that is written with single quotes. */
  static JsonObject json(String template, Object... arguments) {
    return Json.parseObject(template.formatted(arguments).replace('\'', '"'));
  }

  static JsonObject named(String apiVersion, String kind, String name) {
    return json("{'apiVersion': '%s', 'kind': '%s', 'metadata': {'name': '%s'}}", apiVersion, kind, name);
  }

  static JsonObject configMap(String name, JsonObject... owners) {
    return ownedBy(named("v1", "ConfigMap", name), owners);
  }

  static JsonObject ownedBy(JsonObject object, JsonObject... owners) {
    return owners.length == 0 ? object : object.withPath(references(owners), "metadata", "ownerReferences");
  }

  static JsonArray references(JsonObject... owners) {
    return JsonArray.copyOf(Arrays.stream(owners)
        .map(owner -> json("{'apiVersion': '%s', 'kind': '%s', 'name': '%s', 'uid': '%s', 'blockOwnerDeletion': true}",
            owner.text("apiVersion"), owner.text("kind"), Metadata.name(owner), Metadata.uid(owner)))
        .toList());
  }

  static JsonObject held(JsonObject object) {
    return object.withPath(JsonArray.of(Json.of("example.com/hold")), "metadata", "finalizers");
  }

  static JsonObject in(String namespace, JsonObject object) {
    return object.withPath(Json.of(namespace), "metadata", "namespace");
  }

  /** A Pod labelled {@code app=shop}, with extra fields in its spec. */
  static JsonObject pod(String name, String specFields) {
    JsonObject spec = json(POD_SPEC);
    for (var field : json("{%s}", specFields).fields().entrySet()) {
      spec = spec.with(field.getKey(), field.getValue());
    }
    return named("v1", "Pod", name).withPath(Json.of("shop"), "metadata", "labels", "app").with("spec", spec);
  }

  /** A ReplicaSet that selects {@code app=shop}. */
  static JsonObject replicaSet(String name, int replicas) {
    return named("apps/v1", "ReplicaSet", name).with("spec", json("""
        {'replicas': %d, 'selector': {'matchLabels': {'app': 'shop'}},
         'template': {'metadata': {'labels': {'app': 'shop', 'tier': 'web'}}, 'spec': %s}}""", replicas, POD_SPEC));
  }

  static JsonObject widgetDefinition() {
    return named("apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets.example.com").with("spec",
        json("""
            {'group': 'example.com', 'scope': 'Namespaced', 'names': {'kind': 'Widget', 'plural': 'widgets'},
             'versions': [%s]}""", widgetVersion("v1", true, true)));
  }

  static JsonObject widgetVersion(String name, boolean served, boolean storage) {
    return json("{'name': '%s', 'served': %b, 'storage': %b, 'schema': {'openAPIV3Schema': {'type': 'object'}}}", name,
        served, storage);
  }

  static JsonObject widget(String name) {
    return named("example.com/v1", "Widget", name);
  }
}
