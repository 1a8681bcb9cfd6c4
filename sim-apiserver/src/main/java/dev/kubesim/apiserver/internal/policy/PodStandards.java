package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The baseline and restricted Pod Security Standards, for one Pod or template, as of one minor version. */
final class PodStandards {
  private static final String CONTEXT = "securityContext";
  private static final List<String> CAPABILITIES = List.of("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID",
      "KILL", "MKNOD", "NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT");
  private static final List<String> VOLUMES =
      List.of("name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral",
          "image", "persistentVolumeClaim", "projected", "secret");
  private static final List<String> PROFILES = List.of("RuntimeDefault", "Localhost");
  /** Each safe sysctl, and the minor version that first allowed it. */
  private static final Map<String, Integer> SYSCTLS = Map.ofEntries(Map.entry("kernel.shm_rmid_forced", 0),
      Map.entry("net.ipv4.ip_local_port_range", 0), Map.entry("net.ipv4.tcp_syncookies", 0),
      Map.entry("net.ipv4.ping_group_range", 0), Map.entry("net.ipv4.ip_unprivileged_port_start", 0),
      Map.entry("net.ipv4.ip_local_reserved_ports", 27), Map.entry("net.ipv4.tcp_keepalive_time", 29),
      Map.entry("net.ipv4.tcp_fin_timeout", 29), Map.entry("net.ipv4.tcp_keepalive_intvl", 29),
      Map.entry("net.ipv4.tcp_keepalive_probes", 29), Map.entry("net.ipv4.tcp_rmem", 32),
      Map.entry("net.ipv4.tcp_wmem", 32));

  private final JsonObject pod;
  private final JsonObject spec;
  private final int minor;
  private final List<String> found = new ArrayList<>();

  PodStandards(JsonObject pod, int minor) {
    this.pod = pod;
    this.spec = pod.object("spec");
    this.minor = minor;
  }

  static List<JsonObject> containers(JsonObject pod) {
    return Stream.of("initContainers", "containers", "ephemeralContainers")
        .flatMap(list -> pod.object("spec").array(list).objects().stream()).toList();
  }

  /** Each as the name of a check, and in brackets who fails it. */
  List<String> violations(boolean restricted) {
    baseline(restricted);
    if (restricted) {
      restricted();
    }
    return found;
  }

  /** Three checks give way to stricter ones of the restricted standard. */
  private void baseline(boolean restricted) {
    JsonObject annotations = pod.object("metadata").object("annotations");
    report("forbidden AppArmor profile", anywhere(context -> isUnconfined(context, "appArmorProfile")),
        "must not set AppArmor profile type to \"Unconfined\"");
    report("forbidden AppArmor profile", annotations.names().stream()
        .filter(key -> key.startsWith("container.apparmor.security.beta.kubernetes.io/")
            && !annotations.text(key).matches("|runtime/default|localhost/.*")));
    if (!restricted || minor < 22) {
      report("non-default capabilities", inContainers(context -> !CAPABILITIES.containsAll(added(context))),
          "must not include others than the default ones in securityContext.capabilities.add");
    }
    report("host namespaces",
        Stream.of("hostNetwork", "hostPID", "hostIPC").filter(spec::flag).map(it -> it + "=true"));
    if (!restricted) {
      report("hostPath volumes", volumes(volume -> volume.has("hostPath")), "");
    }
    report("hostPort",
        containersThat(it -> it.array("ports").objects().stream().anyMatch(port -> port.has("hostPort"))),
        "must not set a hostPort");
    if (minor >= 34) {
      report("probe or lifecycle host", containersThat(PodStandards::namesHost), "must not set the host of a handler");
    }
    report("privileged", inContainers(context -> context.flag("privileged")),
        "must not set securityContext.privileged=true");
    report("procMount", inContainers(context -> context.text("procMount").equals("Unmasked")),
        "must not set securityContext.procMount to \"Unmasked\"");
    report("seLinuxOptions", anywhere(context -> isForbidden(context.object("seLinuxOptions"))),
        "set forbidden securityContext.seLinuxOptions");
    if (!restricted && minor >= 19) {
      report("seccompProfile", anywhere(context -> isUnconfined(context, "seccompProfile")),
          "must not set securityContext.seccompProfile.type to \"Unconfined\"");
    }
    report("forbidden sysctls", spec.object(CONTEXT).array("sysctls").objects().stream().map(it -> it.text("name"))
        .filter(name -> !SYSCTLS.containsKey(name) || SYSCTLS.get(name) > minor));
    report("hostProcess", anywhere(context -> context.object("windowsOptions").flag("hostProcess")),
        "must not set securityContext.windowsOptions.hostProcess=true");
  }

  private void restricted() {
    boolean linux = minor < 25 || !spec.object("os").text("name").equals("windows");
    if (linux && minor >= 8) {
      report("allowPrivilegeEscalation != false",
          inContainers(context -> !Json.of(false).equals(context.get("allowPrivilegeEscalation"))),
          "must set securityContext.allowPrivilegeEscalation=false");
    }
    if (linux && minor >= 22) {
      report("unrestricted capabilities",
          inContainers(context -> !context.object("capabilities").array("drop").texts().contains("ALL")),
          "must set securityContext.capabilities.drop=[\"ALL\"]");
      report("unrestricted capabilities",
          inContainers(context -> !List.of("NET_BIND_SERVICE").containsAll(added(context))),
          "must not include others than \"NET_BIND_SERVICE\" in securityContext.capabilities.add");
    }
    report("restricted volume types", volumes(volume -> !VOLUMES.containsAll(volume.names())),
        "must not use a restricted volume type");
    required("runAsNonRoot != true", "runAsNonRoot", context -> Json.of(false).equals(context.get("runAsNonRoot")),
        "securityContext.runAsNonRoot=false", "securityContext.runAsNonRoot=true");
    if (minor >= 23) {
      report("runAsUser=0", anywhere(context -> context.integer("runAsUser", -1) == 0), "must not set runAsUser=0");
    }
    if (linux && minor >= 19) {
      required("seccompProfile", "seccompProfile", context -> isUnconfined(context, "seccompProfile"),
          "securityContext.seccompProfile.type to \"Unconfined\"",
          "securityContext.seccompProfile.type to \"RuntimeDefault\" or \"Localhost\"");
    }
  }

  /** A field that nobody may set wrongly, and that the Pod or else every container must set. */
  private void required(String check, String field, Predicate<JsonObject> wrong, String wrongly, String rightly) {
    String offenders = anywhere(wrong);
    String silent = spec.object(CONTEXT).has(field) ? "" : inContainers(context -> !context.has(field));
    if (!offenders.isEmpty()) {
      report(check, offenders, "must not set " + wrongly);
    } else if (!silent.isEmpty()) {
      report(check, "pod or " + silent, "must set " + rightly);
    }
  }

  private static List<String> added(JsonObject context) {
    return context.object("capabilities").array("add").texts();
  }

  private static boolean isUnconfined(JsonObject context, String profile) {
    return context.has(profile) && !PROFILES.contains(context.object(profile).text("type"));
  }

  private boolean isForbidden(JsonObject seLinux) {
    String types = "|container_t|container_init_t|container_kvm_t" + (minor >= 31 ? "|container_engine_t" : "");
    return seLinux.has("user") || seLinux.has("role") || !seLinux.text("type").matches(types);
  }

  private static boolean namesHost(JsonObject container) {
    JsonObject lifecycle = container.object("lifecycle");
    return Stream.of(container.object("livenessProbe"), container.object("readinessProbe"),
        container.object("startupProbe"), lifecycle.object("postStart"), lifecycle.object("preStop"))
        .anyMatch(handler -> handler.object("httpGet").has("host") || handler.object("tcpSocket").has("host"));
  }

  private String anywhere(Predicate<JsonObject> context) {
    String containers = inContainers(context);
    if (!context.test(spec.object(CONTEXT))) {
      return containers;
    }
    return containers.isEmpty() ? "pod" : "pod and " + containers;
  }

  private String inContainers(Predicate<JsonObject> context) {
    return containersThat(container -> context.test(container.object(CONTEXT)));
  }

  private String containersThat(Predicate<JsonObject> test) {
    return named("container", containers(pod).stream().filter(test));
  }

  private String volumes(Predicate<JsonObject> test) {
    return named("volume", spec.array("volumes").objects().stream().filter(test));
  }

  private static String named(String noun, Stream<JsonObject> parts) {
    List<String> names = parts.map(part -> Json.of(part.text("name")).toString()).toList();
    return names.isEmpty() ? "" : noun + (names.size() == 1 ? " " : "s ") + String.join(", ", names);
  }

  private void report(String check, Stream<String> offenders) {
    report(check, offenders.collect(Collectors.joining(", ")), "");
  }

  private void report(String check, String offenders, String demand) {
    if (!offenders.isEmpty()) {
      found.add(check + " (" + (offenders + " " + demand).strip() + ")");
    }
  }
}
