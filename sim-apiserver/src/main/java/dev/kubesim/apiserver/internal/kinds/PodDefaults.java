package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** The defaults of a Pod, and of the template of one, that depend on other fields. */
final class PodDefaults {
  private PodDefaults() {}

  static JsonObject container(JsonObject container) {
    if (container.has("imagePullPolicy")) {
      return container;
    }
    String image = container.text("image");
    int digest = image.indexOf('@');
    String named = digest < 0 ? image : image.substring(0, digest);
    int tag = named.lastIndexOf(':');
    boolean latest = tag > named.lastIndexOf('/') ? named.endsWith(":latest") : digest < 0 && !image.isEmpty();
    return container.with("imagePullPolicy", latest ? "Always" : "IfNotPresent");
  }

  static JsonObject volume(JsonObject volume) {
    return volume.size() == 1 ? volume.with("emptyDir", JsonObject.EMPTY) : volume;
  }

  /** {@code serviceAccount} is an old name for {@code serviceAccountName}, and follows it. */
  static JsonObject spec(JsonObject spec) {
    JsonObject named = Defaults.copy(spec, "serviceAccount", "serviceAccountName");
    return named.withOptional("serviceAccount", named.get("serviceAccountName"));
  }

  static JsonObject status(JsonObject status) {
    List<JsonObject> addresses = status.array("podIPs").objects();
    String first = addresses.isEmpty() ? "" : addresses.get(0).text("ip");
    if (!status.has("podIP")) {
      return first.isEmpty() ? status : status.with("podIP", first);
    }
    return status.text("podIP").equals(first)
        ? status
        : status.with("podIPs", JsonArray.of(JsonObject.EMPTY.with("ip", status.text("podIP"))));
  }

  /** These are not applied to templates, so that a later change of limits carries over to the requests. */
  static JsonObject pod(JsonObject pod) {
    JsonObject spec = Defaults.fill(pod.object("spec"), "enableServiceLinks", Json.of(true));
    if (spec.integer("terminationGracePeriodSeconds", 0) < 0) {
      spec = spec.with("terminationGracePeriodSeconds", 1);
    }
    boolean hostNetwork = spec.flag("hostNetwork");
    for (String list : List.of("containers", "initContainers")) {
      if (spec.get(list) instanceof JsonArray containers) {
        spec = spec.with(list, containers.mapObjects(container -> running(container, hostNetwork)));
      }
    }
    return pod.with("spec", spec);
  }

  private static JsonObject running(JsonObject container, boolean hostNetwork) {
    JsonObject filled =
        container.with("resources", Defaults.copyEntries(container.object("resources"), "limits", "requests"));
    return hostNetwork && filled.has("ports")
        ? filled.with("ports",
            filled.array("ports").mapObjects(port -> Defaults.copy(port, "containerPort", "hostPort")))
        : filled;
  }
}
