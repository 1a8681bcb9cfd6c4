package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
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

  static void context(ValidatedField context) {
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
    if (Json.of(false).equals(context.at("allowPrivilegeEscalation").value())
        && context.object().object("capabilities").array("add").texts().contains("CAP_SYS_ADMIN")) {
      context.invalid("cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN");
    }
    ValidatedField user = context.at("windowsOptions").at("runAsUserName");
    if (user.isPresent() && user.isEmpty()) {
      user.invalid("runAsUserName cannot be an empty string");
    }
    context.at("procMount").oneOf("Default", "Unmasked");
    context.at("fsGroupChangePolicy").oneOf("Always", "OnRootMismatch");
    context.at("supplementalGroupsPolicy").oneOf("Merge", "Strict");
    context.at("seLinuxChangePolicy").oneOf("Recursive");
    Set<String> names = new HashSet<>();
    for (ValidatedField sysctl : context.at("sysctls").items()) {
      sysctl.at("name").require(name -> SYSCTL.matcher(name).matches() ? List.of() : List.of("must match " + SYSCTL));
      sysctl.at("name").unique(names);
    }
    Stream.of("seccompProfile", "appArmorProfile").map(context::at).filter(ValidatedField::isPresent)
        .forEach(profile -> profile(profile, profile.path().endsWith("seccompProfile")));
    context.at("seccompProfile").at("localhostProfile").check(VolumeRules::relativePath);
  }

  /** What a Pod's operating system and its sharing of the host's namespaces rule out. */
  static void host(ValidatedField spec) {
    boolean ownUsers = Json.of(false).equals(spec.at("hostUsers").value());
    for (String shared : List.of("hostNetwork", "hostPID", "hostIPC")) {
      if (ownUsers && spec.at(shared).isTrue()) {
        spec.at(shared.equals("hostNetwork") ? shared : "H" + shared.substring(1))
            .forbidden("when `hostUsers` is false");
      }
    }
    for (ValidatedField sysctl : spec.at("securityContext").at("sysctls").items()) {
      String shared = sysctl.at("name").text().startsWith("net") ? "hostNetwork" : "hostIPC";
      if (spec.at(shared).isTrue() && sysctl.at("name").text().matches("net.*|kernel.(shm|msg|sem).*|fs.mqueue.*")) {
        sysctl.at("name").invalid("may not be specified when '" + shared + "' is true");
      }
    }
    String system = spec.at("os").at("name").text();
    forSystem(system, spec.at("securityContext"));
    for (String list : List.of("containers", "initContainers", "ephemeralContainers")) {
      for (ValidatedField container : spec.at(list).items()) {
        ValidatedField context = container.at("securityContext");
        forSystem(system, context);
        if (!ownUsers && context.at("procMount").text().equals("Unmasked")) {
          context.at("procMount").invalid("`hostUsers` must be false to use `Unmasked`");
        }
      }
    }
  }

  private static void forSystem(String system, ValidatedField context) {
    if (system.equals("linux") && context.has("windowsOptions")) {
      context.at("windowsOptions").forbidden("windows options cannot be set for a linux pod");
    } else if (system.equals("windows")) {
      context.object().without("windowsOptions").without("runAsNonRoot").names()
          .forEach(name -> context.at(name).forbidden("cannot be set for a windows pod"));
    }
  }

  private static void profile(ValidatedField profile, boolean mayBeEmpty) {
    profile.at("type").requireOneOf("Localhost", "RuntimeDefault", "Unconfined");
    ValidatedField file = profile.at("localhostProfile");
    if (profile.at("type").text().equals("Localhost")) {
      if (!mayBeEmpty || !file.isPresent()) {
        file.require();
      }
    } else if (file.isPresent()) {
      file.invalid("can only be set when type is Localhost");
    }
  }
}
