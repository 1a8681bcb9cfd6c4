package dev.kubesim.apiserver.internal.access;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.model.ClusterRoles;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** RBAC over the stored roles and bindings, and over the standard bindings, which are known but not stored. */
public final class Authorizer {
  static final String GROUP = "rbac.authorization.k8s.io";

  private static final List<String> ROLES_OF_EVERYONE =
      List.of("system:basic-user", "system:discovery", "system:public-info-viewer");

  private final ObjectStore store;

  /** A rule that a user holds, and the binding that it comes through. */
  record Grant(JsonObject rule, String source) {}

  public Authorizer(ObjectStore store) {
    this.store = store;
  }

  static boolean isUnrestricted(User user) {
    return user.groups().contains("system:masters");
  }

  public void require(User user, Access access) {
    if (reason(user, access).isEmpty()) {
      throw access.refusal(user.name());
    }
  }

  /** Why the access is allowed, if it is. */
  public Optional<String> reason(User user, Access access) {
    if (isUnrestricted(user)) {
      return Optional.of("");
    }
    return grants(user, access.namespace()).stream().filter(grant -> access.isAllowedBy(grant.rule)).findFirst()
        .map(grant -> "RBAC: allowed by " + grant.source);
  }

  List<Grant> grants(User user, String namespace) {
    List<JsonObject> bindings = new ArrayList<>(store.objects(GROUP, "clusterrolebindings").values());
    if (!namespace.isEmpty()) {
      bindings.addAll(ObjectStore.within(store.objects(GROUP, "rolebindings"), namespace).values());
    }
    List<Grant> grants = new ArrayList<>();
    if (isUnrestricted(user)) {
      addStandard(grants, "cluster-admin", "system:masters");
    }
    for (JsonObject binding : bindings) {
      String home = Metadata.namespace(binding);
      JsonObject role = binding.object("roleRef");
      binding.array("subjects").objects().stream().filter(subject -> names(subject, user, home)).limit(1).forEach(s -> {
        String source = binding.text("kind") + " " + scoped(Metadata.name(binding), home) + " of " + role.text("kind")
            + " " + role.get("name") + " to " + s.text("kind") + " " + scoped(s.text("name"), s.text("namespace"));
        rules(role, home).orElse(List.of()).forEach(rule -> grants.add(new Grant(rule, source)));
      });
    }
    if (user.groups().contains("system:authenticated")) {
      ROLES_OF_EVERYONE.forEach(role -> addStandard(grants, role, "system:authenticated"));
    }
    return grants;
  }

  private void addStandard(List<Grant> grants, String role, String group) {
    String source = "ClusterRoleBinding \"" + role + "\" of ClusterRole \"" + role + "\" to Group \"" + group + "\"";
    clusterRules(role).orElse(List.of()).forEach(rule -> grants.add(new Grant(rule, source)));
  }

  private static Json scoped(String name, String namespace) {
    return Json.of(namespace.isEmpty() ? name : name + "/" + namespace);
  }

  private static boolean names(JsonObject subject, User user, String bindingNamespace) {
    String name = subject.text("name");
    return switch (subject.text("kind")) {
      case "User" -> user.name().equals(name);
      case "Group" -> user.groups().contains(name);
      default -> user.name().equals(
          User.serviceAccount(subject.has("namespace") ? subject.text("namespace") : bindingNamespace, name).name());
    };
  }

  /** The rules of the role that a binding refers to, if it exists. */
  Optional<List<JsonObject>> rules(JsonObject roleRef, String namespace) {
    if (roleRef.text("kind").equals("ClusterRole")) {
      return clusterRules(roleRef.text("name"));
    }
    return Optional.ofNullable(store.objects(GROUP, "roles").get(new ObjectKey(namespace, roleRef.text("name"))))
        .map(role -> role.array("rules").objects());
  }

  /** Aggregates on the spot, so that access does not wait for the controller that fills in the rules. */
  private Optional<List<JsonObject>> clusterRules(String name) {
    NavigableMap<ObjectKey, JsonObject> all = store.objects(GROUP, "clusterroles");
    return Optional.ofNullable(all.get(new ObjectKey("", name))).map(role -> ClusterRoles.rules(role, all.values()));
  }
}
