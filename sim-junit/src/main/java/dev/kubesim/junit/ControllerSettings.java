package dev.kubesim.junit;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/**
 * The keys of a controller, for {@link Simulation#with(java.util.function.Consumer)}. Each method sets one and gives
 * this object back. A value that a scenario file could not have is refused when the simulation is run.
 *
 * <pre>{@code
 * sim.main(ShopOperator.class).with(controller -> controller.replicas(2).env("LEASE", "shop"));
 * }</pre>
 */
public final class ControllerSettings {
  private JsonObject keys;

  ControllerSettings(JsonObject keys) {
    this.keys = keys;
  }

  JsonObject keys() {
    return keys;
  }

  /** Names its processes {@code NAME-0}, {@code NAME-1} and so on. The name must be a DNS label. */
  public ControllerSettings name(String name) {
    return set(Json.of(name), "name");
  }

  /** Runs this many processes, up to 100, in place of one or of its Deployment's count. */
  public ControllerSettings replicas(int count) {
    return set(Json.of(count), "replicas");
  }

  /** Runs it as the Pods of a Deployment in the set-up, given as {@code NAME} or {@code NAMESPACE/NAME}. */
  public ControllerSettings deployment(String name) {
    return set(Json.of(name), "deployment");
  }

  /** Says which container of its {@link #deployment} it is, if there are several. */
  public ControllerSettings container(String name) {
    return set(Json.of(name), "container");
  }

  /** Runs it as an account, given as {@code NAME} or {@code NAMESPACE/NAME}. Its requests then need RBAC rules. */
  public ControllerSettings serviceAccount(String name) {
    return set(Json.of(name), "serviceAccount");
  }

  /** Adds an environment variable, which wins over one of its Deployment's. */
  public ControllerSettings env(String name, String value) {
    return set(Json.of(value), "env", name);
  }

  /** Adds an environment variable that holds a field of its Pod, such as {@code metadata.name}. */
  public ControllerSettings envFromField(String name, String fieldPath) {
    return envFrom(name, "fieldRef", JsonObject.EMPTY.with("fieldPath", fieldPath));
  }

  /** Adds an environment variable that holds what a key of a Secret has when a process starts. */
  public ControllerSettings envFromSecret(String name, String secret, String key) {
    return envFrom(name, "secretKeyRef", JsonObject.EMPTY.with("name", secret).with("key", key));
  }

  /** Adds an environment variable that holds what a key of a ConfigMap has when a process starts. */
  public ControllerSettings envFromConfigMap(String name, String configMap, String key) {
    return envFrom(name, "configMapKeyRef", JsonObject.EMPTY.with("name", configMap).with("key", key));
  }

  /** Adds a system property, which wins over one that it would get from the test's JVM. */
  public ControllerSettings property(String name, String value) {
    return set(Json.of(value), "properties", name);
  }

  /** Runs it from these folders and jars, and not from the test's class path. {@code lib/*} is every jar in lib. */
  public ControllerSettings classpath(String... entries) {
    return set(JsonArray.ofTexts(List.of(entries)), "classpath");
  }

  private ControllerSettings envFrom(String name, String source, JsonObject reference) {
    return set(JsonObject.EMPTY.withPath(reference, "valueFrom", source), "env", name);
  }

  private ControllerSettings set(Json value, String... path) {
    keys = keys.withPath(value, path);
    return this;
  }
}
