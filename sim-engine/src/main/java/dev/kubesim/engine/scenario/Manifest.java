package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonObject;

/** One Kubernetes object, with an {@code apiVersion}, a {@code kind} and a name or {@code generateName}. */
public record Manifest(JsonObject object, Origin origin) {}
