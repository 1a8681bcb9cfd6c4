package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.kinds.Conditions;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Checks writes to the status of the built-in kinds. */
public final class StatusRules {
  private static final List<String> REPLICATED =
      List.of("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet");
  private static final List<String> SHARES_OF_REPLICAS =
      List.of("updatedReplicas", "fullyLabeledReplicas", "currentReplicas", "readyReplicas", "availableReplicas");

  private StatusRules() {}

  public static void validate(Field object) {
    String kind = object.at("kind").text();
    Field status = object.at("status");
    if (REPLICATED.contains(kind) || List.of("DaemonSet", "Job", "PodDisruptionBudget").contains(kind)) {
      status.object().names().forEach(name -> status.at(name).nonNegative());
    }
    if (kind.equals("Job")) {
      job(object);
    } else if (kind.equals("Pod")) {
      status.at("podIPs").items().forEach(entry -> ServiceRules.address(entry.holding(entry.at("ip").text())));
    } else if (kind.equals("Service") && !object.at("spec").at("type").text().equals("LoadBalancer")) {
      Stream.of(status.at("loadBalancer").at("ingress")).filter(Field::isPresent)
          .forEach(ingress -> ingress.forbidden("may only be used when `spec.type` is 'LoadBalancer'"));
    } else if (REPLICATED.contains(kind)) {
      Schema declared = BuiltinSchemas
          .named("io.k8s.api." + (kind.equals("ReplicationController") ? "core" : "apps") + ".v1." + kind + "Status");
      SHARES_OF_REPLICAS.stream().filter(declared.properties()::containsKey)
          .forEach(name -> atMost(status, name, "replicas"));
      atMost(status, "availableReplicas", "readyReplicas");
    }
  }

  /** A Job finishes in two steps, and each final condition needs the one that announces it. */
  private static void job(Field job) {
    Field status = job.at("status");
    Field conditions = status.at("conditions");
    boolean complete = Conditions.isTrue(job.object(), "Complete");
    boolean failed = Conditions.isTrue(job.object(), "Failed");
    if (complete && !Conditions.isTrue(job.object(), "SuccessCriteriaMet")) {
      conditions.invalid("cannot set Complete=True condition without the SuccessCriteriaMet=true condition");
    }
    if (failed && !Conditions.isTrue(job.object(), "FailureTarget")) {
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

  private static void atMost(Field status, String part, String whole) {
    if (status.at(part).integer() > status.at(whole).integer()) {
      status.at(part).holding(Json.of(status.at(part).integer())).invalid("cannot be greater than status." + whole);
    }
  }
}
