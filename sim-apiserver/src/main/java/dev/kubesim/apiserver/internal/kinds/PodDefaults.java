package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The defaults of a Pod, and of the template of one, that depend on other fields. */
final class PodDefaults {
  /** An image whose repository is not in lower case, or that has stray characters, has no tag to go by. */
  private static final Pattern REFERENCE =
      Pattern.compile("([-.:A-Za-z0-9]+/)?[a-z0-9][-._/a-z0-9]*(:\\w[-.\\w]*)?(@.+)?");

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
    return container.with("imagePullPolicy", latest && REFERENCE.matcher(image).matches() ? "Always" : "IfNotPresent");
  }

  static JsonObject volume(JsonObject volume) {
    return volume.size() == 1 ? volume.with("emptyDir", JsonObject.EMPTY) : volume;
  }

  /** {@code serviceAccount} is an old name for {@code serviceAccountName}, and follows it. */
  static JsonObject spec(JsonObject spec) {
    JsonObject named = Defaults.copy(spec, "serviceAccount", "serviceAccountName");
    return named.withOptional("serviceAccount", named.get("serviceAccountName"));
  }

  /** They are behind a feature gate that is off, and their mounts go with them. */
  static JsonObject withoutImageVolumes(JsonObject spec) {
    List<String> names = spec.array("volumes").objects().stream().filter(volume -> volume.has("image"))
        .map(volume -> volume.text("name")).toList();
    if (names.isEmpty()) {
      return spec;
    }
    return withoutNamed(spec, "volumes", names).map((field, value) -> value instanceof JsonArray containers
        && field.matches("containers|initContainers|ephemeralContainers")
            ? containers.mapObjects(container -> withoutNamed(container, "volumeMounts", names))
            : value);
  }

  private static JsonObject withoutNamed(JsonObject holder, String list, List<String> names) {
    List<JsonObject> kept =
        holder.array(list).objects().stream().filter(it -> !names.contains(it.text("name"))).toList();
    return holder.withOptional(list, kept.isEmpty() ? null : JsonArray.copyOf(kept));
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
    return pod.with("spec", spec.has("resources") ? withPodRequests(spec) : spec);
  }

  private static JsonObject running(JsonObject container, boolean hostNetwork) {
    JsonObject filled =
        container.with("resources", Defaults.copyEntries(container.object("resources"), "limits", "requests"));
    return hostNetwork && filled.has("ports")
        ? filled.with("ports",
            filled.array("ports").mapObjects(port -> Defaults.copy(port, "containerPort", "hostPort")))
        : filled;
  }

  /** A Pod with limits of its own requests what its containers do together, or failing that its limits. */
  private static JsonObject withPodRequests(JsonObject spec) {
    JsonObject resources = spec.object("resources");
    for (String name : resources.has("limits") ? List.of("cpu", "memory") : List.<String>of()) {
      List<Json> shares = spec.array("containers").objects().stream()
          .map(each -> each.at("resources", "requests", name)).filter(Objects::nonNull).toList();
      if (!shares.isEmpty() && resources.at("requests", name) == null) {
        resources = resources.withPath(Json.of(Quantity.sum(shares)), "requests", name);
      }
    }
    return spec.with("resources", Defaults.copyEntries(resources, "limits", "requests"));
  }

  /** Turns each {@code matchLabelKeys} and {@code mismatchLabelKeys} below here into a part of its selector. */
  static Json withLabelKeys(Json value, JsonObject labels) {
    if (!(value instanceof JsonObject term)) {
      return value instanceof JsonArray list ? list.map(item -> withLabelKeys(item, labels)) : value;
    }
    if (!term.has("labelSelector")) {
      return term.map((name, inner) -> withLabelKeys(inner, labels));
    }
    JsonArray expressions = term.object("labelSelector").array("matchExpressions");
    for (String field : List.of("matchLabelKeys", "mismatchLabelKeys")) {
      for (String key : term.array(field).texts().stream().filter(labels::has).toList()) {
        expressions = expressions
            .plus(JsonObject.EMPTY.with("key", key).with("operator", field.startsWith("mis") ? "NotIn" : "In")
                .with("values", JsonArray.ofTexts(List.of(labels.text(key)))));
      }
    }
    return expressions.isEmpty() ? term : term.withPath(expressions, "labelSelector", "matchExpressions");
  }
}
