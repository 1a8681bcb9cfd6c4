package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.Optional;

/** The ServiceAccount admission plugin: a new Pod runs as an account that exists, and has its token mounted. */
public final class PodAccounts {
  private static final String DEFAULT = "default";
  private static final String PREFIX = "kube-api-access-";
  private static final String PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
  private static final JsonObject PROJECTION = Json.parseObject("""
      {"defaultMode": 420, "sources": [
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
        {"downwardAPI": {"items": [
          {"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}}]}}]}""");

  private PodAccounts() {}

  /** The default account is taken to exist, since the real plugin waits the moment that it takes to be made. */
  public static JsonObject admit(JsonObject pod, WriteContext context) {
    JsonObject spec = pod.object("spec");
    String name = spec.has("serviceAccountName") ? spec.text("serviceAccountName") : DEFAULT;
    ObjectKey key = new ObjectKey(Metadata.namespace(pod), name);
    String podName = Metadata.name(pod).isEmpty() ? pod.object("metadata").text("generateName") : Metadata.name(pod);
    JsonObject stored = context.stored("", "serviceaccounts", key);
    if (stored == null && !name.equals(DEFAULT)) {
      throw ApiFailure.forbidden("", "pods", podName,
          "error looking up service account " + key + ": serviceaccount " + Json.of(name) + " not found");
    }
    JsonObject account = stored == null ? JsonObject.EMPTY : stored;
    spec = spec.with("serviceAccountName", name).with("serviceAccount", name);
    if (!spec.has("imagePullSecrets")) {
      spec = spec.withOptional("imagePullSecrets", account.get("imagePullSecrets"));
    }
    String automount = "automountServiceAccountToken";
    boolean mounts = !Json.of(false).equals((spec.has(automount) ? spec : account).get(automount));
    return pod.with("spec", mounts ? withToken(spec, key.namespace()) : spec);
  }

  /** The real suffix is random. This one is not, so that two runs which make the same Pods end in the same state. */
  private static JsonObject withToken(JsonObject spec, String namespace) {
    Optional<String> given = spec.array("volumes").objects().stream().map(volume -> volume.text("name"))
        .filter(name -> name.startsWith(PREFIX)).findFirst();
    Choices letters = Choices.of(namespace.hashCode());
    String volume = given.orElseGet(() -> NameRules.generate(PREFIX, letters::below));
    JsonObject mount = JsonObject.EMPTY.with("name", volume).with("readOnly", true).with("mountPath", PATH);
    JsonObject mounted = spec.map((field, value) -> field.equals("containers") || field.equals("initContainers")
        ? spec.array(field).mapObjects(container -> withMount(container, mount))
        : value);
    return given.isPresent() || mounted.equals(spec)
        ? mounted
        : mounted.with("volumes",
            spec.array("volumes").plus(JsonObject.EMPTY.with("name", volume).with("projected", PROJECTION)));
  }

  private static JsonObject withMount(JsonObject container, JsonObject mount) {
    JsonArray mounts = container.array("volumeMounts");
    return mounts.objects().stream().anyMatch(other -> other.text("mountPath").equals(PATH))
        ? container
        : container.with("volumeMounts", mounts.plus(mount));
  }
}
