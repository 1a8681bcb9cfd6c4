package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Locale;

/** Checks the kinds that keep a number of Pods running, and those that steer them. */
public final class WorkloadRules {
  private static final List<String> STATEFUL_SET_UPDATABLE = List.of("replicas", "ordinals", "template",
      "updateStrategy", "revisionHistoryLimit", "persistentVolumeClaimRetentionPolicy", "minReadySeconds");

  private WorkloadRules() {}

  public static void replicaSet(ValidatedField object) {
    ValidatedField spec = object.at("spec");
    spec.at("revisionHistoryLimit").nonNegative();
    selector(spec);
    longRunning(spec);
    spec.at("selector").immutable();
  }

  public static void replicationController(ValidatedField object) {
    ValidatedField spec = object.at("spec");
    if (spec.at("selector").require() && spec.has("template")) {
      selects(JsonObject.EMPTY.with("matchLabels", spec.at("selector").object()), spec.at("template"));
    }
    if (spec.has("template")) {
      longRunning(spec);
    } else {
      spec.at("template").required("");
    }
  }

  public static void deployment(ValidatedField object) {
    replicaSet(object);
    ValidatedField spec = object.at("spec");
    ValidatedField strategy = spec.at("strategy");
    ValidatedField rolling = strategy.at("rollingUpdate");
    switch (strategy.at("type").text()) {
      case "RollingUpdate" -> {
        boolean unavailable = amount(rolling.at("maxUnavailable"), true);
        if (!amount(rolling.at("maxSurge"), false) && !unavailable) {
          rolling.at("maxUnavailable").invalid("may not be 0 when `maxSurge` is 0");
        }
      }
      case "Recreate" -> {
        if (rolling.isPresent()) {
          rolling.forbidden("may not be specified when strategy `type` is 'Recreate'");
        }
      }
      default -> strategy.unsupported(List.of("Recreate", "RollingUpdate"));
    }
    ValidatedField deadline = spec.at("progressDeadlineSeconds");
    if (deadline.integer() <= spec.at("minReadySeconds").integer()) {
      deadline.invalid("must be greater than minReadySeconds");
    }
  }

  public static void daemonSet(ValidatedField object) {
    replicaSet(object);
    ValidatedField strategy = object.at("spec").at("updateStrategy");
    ValidatedField rolling = strategy.at("rollingUpdate");
    if (strategy.at("type").text().equals("RollingUpdate")) {
      boolean unavailable = amount(rolling.at("maxUnavailable"), true);
      boolean surge = amount(rolling.at("maxSurge"), true);
      if (unavailable && surge) {
        rolling.at("maxSurge").invalid("may not be set when maxUnavailable is non-zero");
      } else if (!unavailable && !surge) {
        rolling.at("maxUnavailable").required("cannot be 0 when maxSurge is 0");
      }
    } else if (!strategy.at("type").text().equals("OnDelete")) {
      strategy.unsupported(List.of("RollingUpdate", "OnDelete"));
    }
  }

  public static void statefulSet(ValidatedField object) {
    ValidatedField spec = object.at("spec");
    selector(spec);
    longRunning(spec.holding(withClaimVolumes(spec.object())).formerly(withClaimVolumes(spec.oldObject())));
    if (!spec.at("podManagementPolicy").text().matches("OrderedReady|Parallel")) {
      spec.at("podManagementPolicy").invalid("must be 'OrderedReady' or 'Parallel'");
    }
    ValidatedField strategy = spec.at("updateStrategy");
    strategy.at("rollingUpdate").at("partition").nonNegative();
    if (!strategy.at("type").text().matches("RollingUpdate|OnDelete")) {
      strategy.invalid("must be 'RollingUpdate' or 'OnDelete'");
    } else if (strategy.at("type").text().equals("OnDelete") && strategy.has("rollingUpdate")) {
      strategy.at("rollingUpdate").invalid("only allowed for updateStrategy 'RollingUpdate'");
    }
    List.of("whenDeleted", "whenScaled")
        .forEach(when -> spec.at("persistentVolumeClaimRetentionPolicy").at(when).oneOf("Retain", "Delete"));
    spec.at("ordinals").at("start").nonNegative();
    if (!object.isUpdate()) {
      spec.at("serviceName").checkIfSet(NameRules::dnsLabel);
      spec.at("volumeClaimTemplates").items().forEach(claim -> ClaimRules.spec(claim.at("spec")));
    } else if (!fixedPart(spec.object()).equals(fixedPart(spec.oldObject()))) {
      spec.forbidden("updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', "
          + "'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' "
          + "are forbidden");
    }
  }

  private static JsonObject fixedPart(JsonObject spec) {
    return spec.map((name, value) -> STATEFUL_SET_UPDATABLE.contains(name) ? null : value);
  }

  /** The Pods of a StatefulSet may mount its claims, which their template does not list. */
  private static JsonObject withClaimVolumes(JsonObject spec) {
    List<JsonObject> volumes = spec.object("template").object("spec").array("volumes").objects();
    for (JsonObject claim : spec.array("volumeClaimTemplates").objects()) {
      volumes.removeIf(volume -> volume.text("name").equals(Metadata.name(claim)));
      volumes.add(JsonObject.EMPTY.with("name", Metadata.name(claim)).with("persistentVolumeClaim",
          JsonObject.EMPTY.with("claimName", Metadata.name(claim))));
    }
    // The controller sets these two itself.
    return spec.withPath(spec.object("template").object("spec").without("hostname").without("subdomain")
        .with("volumes", JsonArray.copyOf(volumes)), "template", "spec");
  }

  private static void selector(ValidatedField spec) {
    ValidatedField selector = spec.at("selector");
    if (!selector.isPresent()) {
      if (!spec.top().at("kind").text().equals("DaemonSet")) {
        selector.required("");
      }
      mismatch(spec.at("template"));
    } else if (selector.isEmpty()) {
      selector.invalid("empty selector is invalid for " + spec.top().at("kind").text().toLowerCase(Locale.ROOT));
    } else if (MetadataRules.selector(selector)) {
      selects(selector.object(), spec.at("template"));
    } else if (!spec.top().at("kind").text().equals("DaemonSet")) {
      selector.invalid("invalid label selector");
    }
  }

  static void selects(JsonObject selector, ValidatedField template) {
    if (!LabelSelector.of(selector).matches(Metadata.labels(template.object()))) {
      mismatch(template);
    }
  }

  static void mismatch(ValidatedField template) {
    template.at("metadata").at("labels").invalid("`selector` does not match template `labels`");
  }

  private static void longRunning(ValidatedField spec) {
    List.of("replicas", "minReadySeconds").forEach(name -> spec.at(name).nonNegative());
    PodRules.template(spec.at("template"));
    ValidatedField pod = spec.at("template").at("spec");
    pod.at("restartPolicy").oneOf("Always");
    if (pod.has("activeDeadlineSeconds")) {
      pod.at("activeDeadlineSeconds")
          .forbidden("activeDeadlineSeconds in " + spec.top().at("kind").text() + " is not Supported");
    }
  }

  /** Checks a count or a percentage, and says whether it is other than zero. */
  private static boolean amount(ValidatedField amount, boolean atMostAll) {
    if (!(amount.value() instanceof Json.Text)) {
      amount.nonNegative();
      return amount.integer() != 0;
    }
    if (!amount.text().matches("[0-9]{1,9}%")) {
      amount.invalid("a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', "
          + "regex used for validation is '[0-9]+%')");
      return false;
    }
    int percent = Integer.parseInt(amount.text().replace("%", ""));
    if (atMostAll && percent > 100) {
      amount.invalid("must not be greater than 100%");
    }
    return percent != 0;
  }

  public static void budget(ValidatedField object) {
    ValidatedField spec = object.at("spec");
    if (spec.has("minAvailable") && spec.has("maxUnavailable")) {
      spec.invalid("minAvailable and maxUnavailable cannot be both set");
    }
    amount(spec.at("minAvailable"), true);
    amount(spec.at("maxUnavailable"), true);
    MetadataRules.selector(spec.at("selector"));
    spec.at("unhealthyPodEvictionPolicy").oneOf("AlwaysAllow", "IfHealthyBudget");
  }

}
