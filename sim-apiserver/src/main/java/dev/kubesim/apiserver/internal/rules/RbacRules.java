package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.stream.Stream;

/** Checks roles and their bindings. */
public final class RbacRules {
  private static final String GROUP = "rbac.authorization.k8s.io";

  private RbacRules() {}

  private static boolean isNamespaced(ValidatedField object) {
    return !object.at("kind").text().startsWith("Cluster");
  }

  public static void role(ValidatedField role) {
    for (ValidatedField rule : role.at("rules").items()) {
      if (rule.at("verbs").isEmpty()) {
        rule.at("verbs").required("verbs must contain at least one value");
      }
      ValidatedField urls = rule.at("nonResourceURLs");
      if (urls.isEmpty()) {
        Stream.of("apiGroups", "resources").filter(name -> !rule.has(name))
            .forEach(name -> rule.at(name).required("resource rules must supply at least one value"));
      } else if (isNamespaced(role)) {
        urls.invalid("namespaced rules cannot apply to non-resource URLs");
      } else if (rule.has("apiGroups") || rule.has("resources") || rule.has("resourceNames")) {
        urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
      }
    }
    ValidatedField selectors = role.at("aggregationRule").at("clusterRoleSelectors");
    if (role.has("aggregationRule") && selectors.require()) {
      selectors.items().stream().filter(selector -> !MetadataRules.selector(selector))
          .forEach(selector -> selector.invalid("invalid label selector"));
    }
  }

  public static void binding(ValidatedField binding) {
    ValidatedField role = binding.at("roleRef");
    role.at("apiGroup").oneOf(GROUP);
    role.at("kind").oneOf(isNamespaced(binding) ? new String[]{"Role", "ClusterRole"} : new String[]{"ClusterRole"});
    if (role.at("name").require()) {
      role.at("name").check(NameRules::pathSegment);
    }
    if (binding.isUpdate() && role.isChanged()) {
      role.invalid("cannot change roleRef");
    }
    for (ValidatedField subject : binding.at("subjects").items()) {
      subject.at("name").require();
      subject.at("kind").oneOf("ServiceAccount", "User", "Group");
      if (subject.at("kind").text().equals("ServiceAccount")) {
        subject.at("name").checkIfSet(NameRules::dnsSubdomain);
        subject.at("apiGroup").oneOf("");
        if (!isNamespaced(binding)) {
          subject.at("namespace").require();
        }
      } else {
        subject.at("apiGroup").oneOf(GROUP);
      }
    }
  }
}
