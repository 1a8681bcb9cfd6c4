package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the security context of a Pod or of a container. */
final class SecurityRules {
  private static final Pattern SYSCTL = Pattern.compile("[a-z0-9]([-_a-z0-9./]{0,251}[a-z0-9])?");

  private SecurityRules() {}

  static void context(Field context) {
    if (context.isEmpty()) {
      return;
    }
    Stream
        .concat(Stream.of("runAsUser", "runAsGroup", "fsGroup").map(context::at),
            context.at("supplementalGroups").items().stream())
        .forEach(id -> id.between(0, Integer.MAX_VALUE));
    if (context.at("privileged").isTrue() && Json.of(false).equals(context.at("allowPrivilegeEscalation").value())) {
      context.invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
    }
    context.at("procMount").oneOf("Default", "Unmasked");
    context.at("fsGroupChangePolicy").oneOf("Always", "OnRootMismatch");
    context.at("supplementalGroupsPolicy").oneOf("Merge", "Strict");
    context.at("seLinuxChangePolicy").oneOf("Recursive");
    Set<String> names = new HashSet<>();
    for (Field sysctl : context.at("sysctls").items()) {
      sysctl.at("name").require(name -> SYSCTL.matcher(name).matches() ? List.of() : List.of("must match " + SYSCTL));
      sysctl.at("name").unique(names);
    }
    Stream.of("seccompProfile", "appArmorProfile").map(context::at).filter(Field::isPresent)
        .forEach(SecurityRules::profile);
    context.at("seccompProfile").at("localhostProfile").check(VolumeRules::relativePath);
  }

  private static void profile(Field profile) {
    profile.at("type").requireOneOf("Localhost", "RuntimeDefault", "Unconfined");
    Field file = profile.at("localhostProfile");
    if (profile.at("type").text().equals("Localhost")) {
      file.require();
    } else if (file.isPresent()) {
      file.invalid("can only be set when type is Localhost");
    }
  }
}
