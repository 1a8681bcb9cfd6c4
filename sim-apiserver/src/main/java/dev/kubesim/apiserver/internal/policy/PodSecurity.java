package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The PodSecurity admission plugin, which holds Pods to the standard that their Namespace's labels name. */
public final class PodSecurity {
  private static final String LABEL = "pod-security.kubernetes.io/";
  private static final List<String> LEVELS = List.of("privileged", "baseline", "restricted");
  private static final String VERSION = "latest|v1\\.(0|[1-9][0-9]{0,8})";

  private PodSecurity() {}

  private record Standard(String level, String version) {
    /** A label that cannot be read was there before the plugin was, and counts as the strictest. */
    static Standard of(JsonObject namespace, String mode) {
      JsonObject labels = Metadata.labels(namespace);
      String level = labels.has(LABEL + mode) ? labels.text(LABEL + mode) : "privileged";
      String version = labels.text(LABEL + mode + "-version");
      return new Standard(LEVELS.contains(level) ? level : "restricted", version.matches(VERSION) ? version : "latest");
    }

    List<String> violations(JsonObject pod) {
      return level.equals("privileged")
          ? List.of()
          : new PodStandards(pod, version.equals("latest") ? Integer.MAX_VALUE : Integer.parseInt(version.substring(3)))
              .violations(level.equals("restricted"));
    }

    Optional<String> verdict(JsonObject pod) {
      return Optional.of(violations(pod)).filter(found -> !found.isEmpty())
          .map(found -> "PodSecurity \"" + level + ":" + version + "\": " + String.join(", ", found));
    }
  }

  /** Refuses labels that name no standard, unless they were there already. */
  public static void checkLabels(JsonObject namespace, @Nullable JsonObject old) {
    ValidatedField labels = ValidatedField.root(namespace, old).at("metadata").at("labels");
    for (String mode : List.of("enforce", "audit", "warn")) {
      ValidatedField level = labels.key(LABEL + mode);
      if (level.isPresent() && level.isChanged() && !LEVELS.contains(level.text())) {
        level.invalid("must be one of " + String.join(", ", LEVELS));
      }
      ValidatedField version = labels.key(LABEL + mode + "-version");
      if (version.isPresent() && version.isChanged() && !version.text().matches(VERSION)) {
        version.invalid("must be \"latest\" or \"v1.x\"");
      }
    }
    labels.refuseIfInvalid("", "Namespace", Metadata.name(namespace));
  }

  /** Why a Pod may not be stored. An update is judged only if it changes which images run. */
  public static Optional<String> objection(JsonObject namespace, JsonObject pod, @Nullable JsonObject old,
      List<String> warnings) {
    if (!isLabelled(namespace) || (old != null && images(pod).equals(images(old)))) {
      return Optional.empty();
    }
    Optional<String> verdict = Standard.of(namespace, "enforce").verdict(pod);
    if (verdict.isEmpty()) {
      warn(namespace, pod, warnings);
    }
    return verdict.map("violates "::concat);
  }

  /** A workload is never refused, only its Pods. Whoever writes it is warned. */
  public static void warnOfTemplate(JsonObject namespace, JsonObject workload, List<String> warnings) {
    if (isLabelled(namespace)) {
      JsonObject spec = workload.object("spec");
      JsonObject holder = spec.has("jobTemplate") ? spec.object("jobTemplate").object("spec") : spec;
      JsonObject template = (workload.has("template") ? workload : holder).object("template");
      if (template.object("spec").has("containers")) {
        warn(namespace, template, warnings);
      }
    }
  }

  private static void warn(JsonObject namespace, JsonObject pod, List<String> warnings) {
    Standard.of(namespace, Metadata.labels(namespace).has(LABEL + "warn") ? "warn" : "enforce").verdict(pod)
        .ifPresent(verdict -> warnings.add("would violate " + verdict));
  }

  private static boolean isLabelled(JsonObject namespace) {
    return Metadata.labels(namespace).has(LABEL + "enforce") || Metadata.labels(namespace).has(LABEL + "warn");
  }

  private static List<String> images(JsonObject pod) {
    return PodStandards.containers(pod).stream().map(container -> container.text("image")).toList();
  }
}
