package dev.kubesim.apiserver.internal.access;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.FieldSelector;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Something to be allowed or refused: a verb on a resource, or on a path if there is one. */
public record Access(String verb, String group, String resource, String subresource, String namespace, String name,
    String path) {

  public static Access of(RequestTarget target) {
    boolean onNamespace = target.group().isEmpty() && target.plural().equals("namespaces");
    return new Access(target.verb().label(), target.group(), target.plural(), target.subresource(),
        onNamespace ? target.name() : target.namespace(),
        target.name().isEmpty() ? selectedName(target) : target.name(),
        "");
  }

  /** A list or watch of one name is allowed by a rule for that name. */
  private static String selectedName(RequestTarget target) {
    try {
      return target.verb() == Verb.LIST || target.verb() == Verb.WATCH
          ? FieldSelector.parse(target.parameter("fieldSelector")).exactly("metadata.name").orElse("")
          : "";
    } catch (IllegalArgumentException refusedLater) {
      return "";
    }
  }

  public static Access ofPath(String verb, String path) {
    return new Access(verb, "", "", "", "", "", path);
  }

  public Access withVerb(String other) {
    return new Access(other, group, resource, subresource, namespace, name, path);
  }

  boolean isAllowedBy(JsonObject rule) {
    if (!lists(rule, "verbs", verb)) {
      return false;
    }
    if (!path.isEmpty()) {
      return rule.array("nonResourceURLs").texts().stream()
          .anyMatch(url -> url.endsWith("*") ? path.startsWith(url.substring(0, url.length() - 1)) : url.equals(path));
    }
    List<String> names = rule.array("resourceNames").texts();
    return lists(rule, "apiGroups", group) && (names.isEmpty() || names.contains(name))
        && (lists(rule, "resources", fullResource())
            || (!subresource.isEmpty() && lists(rule, "resources", "*/" + subresource)));
  }

  private static boolean lists(JsonObject rule, String field, String value) {
    List<Json> entries = rule.array(field).items();
    return entries.contains(Json.of("*")) || entries.contains(Json.of(value));
  }

  private String fullResource() {
    return subresource.isEmpty() ? resource : resource + "/" + subresource;
  }

  ApiFailure refusal(String user) {
    String cannot = "User " + Json.of(user) + " cannot " + verb;
    if (!path.isEmpty()) {
      return ApiFailure.of(403, "Forbidden", "forbidden: " + cannot + " path " + Json.of(path));
    }
    return ApiFailure.forbidden(group, resource, name,
        cannot + " resource " + Json.of(fullResource()) + " in API group "
            + Json.of(group)
            + (namespace.isEmpty() ? " at the cluster scope" : " in the namespace " + Json.of(namespace)));
  }
}
