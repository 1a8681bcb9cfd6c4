package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks writes to the status of the built-in kinds. */
public final class StatusRules {
  private static final List<String> REPLICATED =
      List.of("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet");
  private static final List<String> SHARES_OF_REPLICAS =
      List.of("updatedReplicas", "fullyLabeledReplicas", "currentReplicas", "readyReplicas", "availableReplicas");

  private StatusRules() {}

  public static void validate(ValidatedField object) {
    String kind = object.at("kind").text();
    ValidatedField status = object.at("status");
    if (REPLICATED.contains(kind) || List.of("DaemonSet", "Job", "PodDisruptionBudget").contains(kind)) {
      status.object().names().forEach(name -> status.at(name).nonNegative());
      status.at("collisionCount").neverDecreases();
    }
    if (REPLICATED.contains(kind)) {
      Schema declared = BuiltinSchemas
          .named("io.k8s.api." + (kind.equals("ReplicationController") ? "core" : "apps") + ".v1." + kind + "Status");
      SHARES_OF_REPLICAS.stream().filter(declared.properties()::containsKey)
          .forEach(name -> atMost(status, name, "replicas"));
      atMost(status, "availableReplicas", "readyReplicas");
    }
    switch (kind) {
      case "Job" -> job(object);
      case "Pod" -> pod(status);
      case "Service" -> ServiceRules.status(object);
      case "PersistentVolumeClaim" -> ClaimRules.amounts(status.at("capacity"));
      case "PodDisruptionBudget" -> standardConditions(status.at("conditions"));
      default -> {
      }
    }
  }

  private static void pod(ValidatedField status) {
    for (ValidatedField addresses : List.of(status.at("podIPs"), status.at("hostIPs"))) {
      List<ValidatedField> all = addresses.items();
      all.forEach(entry -> entry.holding(entry.at("ip").text()).check(Addresses::addressProblems));
      if (all.size() > 1
          && all.stream().map(entry -> Addresses.isV4(entry.at("ip").text())).distinct().count() < all.size()) {
        addresses.invalid("may specify no more than one IP for each IP family");
      }
    }
    List<ValidatedField> hosts = status.at("hostIPs").items();
    if (!hosts.isEmpty() && !hosts.get(0).at("ip").text().equals(status.at("hostIP").text())) {
      hosts.get(0).at("ip").invalid("must be equal to `hostIP`");
    }
    status.at("nominatedNodeName").checkIfSet(NameRules::dnsSubdomain);
    status.at("observedGeneration").nonNegative();
    for (ValidatedField condition : status.at("conditions").items()) {
      condition.at("Type").holding(condition.at("type").text()).check(NameRules::qualifiedName);
      condition.at("observedGeneration").nonNegative();
    }
  }

  private static void standardConditions(ValidatedField conditions) {
    Set<String> types = new HashSet<>();
    for (ValidatedField condition : conditions.items()) {
      condition.at("type").check(NameRules::qualifiedName);
      condition.at("type").unique(types);
      condition.at("status").oneOf("False", "True", "Unknown");
      condition.at("reason")
          .require(reason -> reason.matches("[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?")
              ? List.of()
              : List.of("must be one word, such as MyReason"));
      condition.at("lastTransitionTime").require();
      condition.at("observedGeneration").nonNegative();
    }
  }

  /** What a Job has reported, it cannot take back. */
  private static void jobHistory(ValidatedField job) {
    ValidatedField status = job.at("status");
    status.at("failed").neverDecreases();
    // An indexed Job can be scaled down, and lose successes with its indexes.
    if (!job.at("spec").at("completionMode").text().equals("Indexed")) {
      status.at("succeeded").neverDecreases();
    }
    boolean resuming = StatusConditions.isTrue(job.oldObject(), "Suspended")
        && StatusConditions.find(job.object(), "Suspended").text("status").equals("False");
    if (status.oldObject().has("startTime") && status.at("startTime").isChanged() && !resuming
        && !job.at("spec").at("suspend").isTrue()) {
      status.at("startTime").required("startTime cannot be removed for unsuspended job");
    }
    Stream.of("Complete", "Failed", "FailureTarget", "SuccessCriteriaMet")
        .filter(type -> StatusConditions.isTrue(job.oldObject(), type) && !StatusConditions.isTrue(job.object(), type))
        .forEach(type -> status.at("conditions").invalid("cannot disable the terminal " + type + "=True condition"));
    if (status.has("ready")) {
      atMost(status, "ready", "active");
    }
  }

  /** A Job finishes in two steps, and each final condition needs the one that announces it. */
  private static void job(ValidatedField job) {
    ValidatedField status = job.at("status");
    ValidatedField conditions = status.at("conditions");
    jobHistory(job);
    boolean complete = StatusConditions.isTrue(job.object(), "Complete");
    boolean failed = StatusConditions.isTrue(job.object(), "Failed");
    if (complete && !StatusConditions.isTrue(job.object(), "SuccessCriteriaMet")) {
      conditions.invalid("cannot set Complete=True condition without the SuccessCriteriaMet=true condition");
    }
    if (failed && !StatusConditions.isTrue(job.object(), "FailureTarget")) {
      conditions.invalid("cannot set Failed=True condition without the FailureTarget=true condition");
    }
    if (complete && !status.has("completionTime")) {
      status.at("completionTime").required("completionTime is required for Complete jobs");
    } else if (!complete && status.has("completionTime")) {
      status.at("completionTime").invalid("cannot set completionTime when there is no Complete=True condition");
    }
    if ((complete || failed) && !status.has("startTime") && !job.at("spec").at("suspend").isTrue()) {
      status.at("startTime").required("startTime is required for finished job");
    }
    if ((complete || failed) && status.at("active").integer() > 0) {
      status.at("active").invalid("active>0 is invalid for finished job");
    }
  }

  private static void atMost(ValidatedField status, String part, String whole) {
    if (status.at(part).integer() > status.at(whole).integer()) {
      status.at(part).holding(Json.of(status.at(part).integer())).invalid("cannot be greater than status." + whole);
    }
  }
}
