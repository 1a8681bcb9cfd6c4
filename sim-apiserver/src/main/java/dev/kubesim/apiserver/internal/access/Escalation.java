package dev.kubesim.apiserver.internal.access;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.access.Authorizer.Grant;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Nobody may grant what they do not hold, unless they have the verb {@code escalate} or {@code bind}. */
public final class Escalation {
  private Escalation() {}

  public static void prevent(Authorizer authorizer, User user, ResourceType type, JsonObject object,
      @Nullable JsonObject old) {
    if (!type.group().equals(Authorizer.GROUP) || Authorizer.isUnrestricted(user)
        || (old != null && withoutBookkeeping(old).equals(withoutBookkeeping(object)))) {
      return;
    }
    String namespace = Metadata.namespace(object);
    boolean binding = object.has("roleRef");
    JsonObject role = binding ? object.object("roleRef") : object.object("metadata").with("kind", type.kind());
    ResourceType roleType =
        new ResourceType(Authorizer.GROUP, "v1", role.text("kind"), role.text("kind").toLowerCase(Locale.ROOT) + "s",
            true);
    Access licence =
        new Access(binding ? "bind" : "escalate", Authorizer.GROUP, roleType.plural(), "", namespace, role.text("name"),
            "");
    if (authorizer.reason(user, licence).isPresent()) {
      return;
    }
    List<JsonObject> granted = binding
        ? authorizer.rules(role, namespace).orElseThrow(() -> ApiFailure.notFound(roleType, role.text("name")))
        : object.array("rules").objects();
    List<Grant> held = authorizer.grants(user, namespace);
    for (JsonObject rule : granted) {
      if (!accesses(rule).allMatch(access -> held.stream().anyMatch(grant -> access.isAllowedBy(grant.rule())))) {
        throw ApiFailure.forbidden(type.group(), type.plural(), Metadata.name(object), "user " + Json.of(user.name())
            + " (groups=" + user.groups() + ") is attempting to grant RBAC permissions not currently held:\n" + rule);
      }
    }
  }

  /** The garbage collector may always change owners and finalizers. */
  private static JsonObject withoutBookkeeping(JsonObject object) {
    return object.with("metadata",
        object.object("metadata").without("ownerReferences").without("finalizers").without("managedFields"));
  }

  private static Stream<Access> accesses(JsonObject rule) {
    List<String> names = rule.has("resourceNames") ? rule.array("resourceNames").texts() : List.of("");
    return texts(rule, "verbs").flatMap(verb -> Stream.concat(
        texts(rule, "nonResourceURLs").map(path -> Access.ofPath(verb, path)),
        texts(rule, "apiGroups").flatMap(group -> texts(rule, "resources").map(resource -> resource.split("/", 2))
            .flatMap(parts -> names.stream()
                .map(name -> new Access(verb, group, parts[0], parts.length > 1 ? parts[1] : "", "", name, ""))))));
  }

  private static Stream<String> texts(JsonObject rule, String field) {
    return rule.array(field).texts().stream();
  }
}
