package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks a container's environment, and the references by which a Pod sees its own fields. */
final class EnvironmentRules {
  private static final String IDENTITY = "metadata\\.(name|namespace|uid|(labels|annotations)\\['.+'\\])";
  private static final Pattern IN_VARIABLES =
      Pattern.compile(IDENTITY + "|spec\\.(nodeName|serviceAccountName)|status\\.(host|pod)IPs?");
  private static final Pattern IN_VOLUMES = Pattern.compile(IDENTITY + "|metadata\\.(labels|annotations)");
  private static final Pattern KNOWN =
      Pattern.compile(IN_VARIABLES + "|" + IN_VOLUMES + "|spec\\.(host|restartPolicy|schedulerName)|status\\.phase");

  private EnvironmentRules() {}

  static void validate(ValidatedField container) {
    container.at("env").items().forEach(EnvironmentRules::variable);
    for (ValidatedField source : container.at("envFrom").items()) {
      source.at("prefix").check(NameRules::environmentVariable);
      Stream.of("configMapRef", "secretRef").filter(source::has)
          .forEach(ref -> source.at(ref).at("name").require(NameRules::dnsSubdomain));
      if (source.has("configMapRef") == source.has("secretRef")) {
        container.at("envFrom").holding("").invalid("must specify exactly one of: `configMapRef` or `secretRef`");
      }
    }
  }

  private static void variable(ValidatedField variable) {
    variable.at("name").require(NameRules::environmentVariable);
    ValidatedField from = variable.at("valueFrom");
    if (!from.isPresent()) {
      return;
    }
    for (String reference : List.of("configMapKeyRef", "secretKeyRef")) {
      if (from.has(reference)) {
        from.at(reference).at("name").check(NameRules::dnsSubdomain);
        from.at(reference).at("key").require(NameRules::dataKey);
      }
    }
    if (from.has("fieldRef")) {
      fieldReference(from.at("fieldRef"), false);
    }
    if (from.has("resourceFieldRef")) {
      resourceReference(from.at("resourceFieldRef"), false);
    }
    if (from.isEmpty()) {
      from.holding("")
          .invalid("must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`");
    } else if (variable.has("value")) {
      from.holding("").invalid("may not be specified when `value` is not empty");
    } else if (from.object().size() > 1) {
      from.holding("").invalid("may not have more than one field specified at a time");
    }
  }

  static void fieldReference(ValidatedField reference, boolean inVolume) {
    ValidatedField path = reference.at("fieldPath");
    if (!path.require()) {
      return;
    }
    if (!reference.at("apiVersion").text().equals("v1") || !KNOWN.matcher(path.text()).matches()) {
      path.invalid("error converting fieldPath: field label not supported: " + path.text());
    } else if (!(inVolume ? IN_VOLUMES : IN_VARIABLES).matcher(path.text()).matches()) {
      path.unsupported(List.of("metadata.name", "metadata.namespace", "metadata.uid"));
    }
  }

  static void resourceReference(ValidatedField reference, boolean inVolume) {
    ValidatedField resource = reference.at("resource");
    if ((!inVolume || reference.at("containerName").require()) && resource.require()
        && !resource.text().matches("(limits|requests)\\.hugepages-.*")) {
      resource.oneOf("limits.cpu", "limits.ephemeral-storage", "limits.memory", "requests.cpu",
          "requests.ephemeral-storage", "requests.memory");
    }
    ValidatedField divisor = reference.at("divisor");
    if (resource.text().matches("(limits|requests)\\..*")
        && !divisor.text().matches(resource.text().endsWith(".cpu") ? "0|1m?" : "0|1(k|[MGTPE]|[KMGTPE]i)?")) {
      divisor.invalid("must be 1 of some unit of " + resource.text());
    }
  }
}
