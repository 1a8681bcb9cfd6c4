package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** {@code kubectl rollout}. */
final class RolloutSteps {
  private static final String MANAGER = "kubectl-rollout";
  private static final String REVISION = "deployment.kubernetes.io/revision";
  /** An undo takes a ReplicaSet's annotations, but keeps the Deployment's own of these. */
  private static final Set<String> NOT_UNDONE = Set.of(ClientSideApply.LAST_APPLIED, REVISION,
      "deployment.kubernetes.io/revision-history", "deployment.kubernetes.io/desired-replicas",
      "deployment.kubernetes.io/max-replicas", "deprecated.deployment.rollback.to");

  private final Session session;

  RolloutSteps(Session session) {
    this.session = session;
  }

  void pause(Target target, boolean paused) {
    session.each(target, address -> {
      if (!address.is("apps", "Deployment")) {
        throw new Refusal("only a Deployment can be paused or resumed");
      }
      if (isPaused(address) == paused) {
        throw new Refusal(address + (paused ? " is already paused" : " is not paused"));
      }
      session.set((paused ? "pauses " : "resumes ") + address, address, MANAGER,
          paused ? Json.of(true) : Json.Null.INSTANCE, "spec", "paused");
    });
  }

  void restart(Target target) {
    session.each(target, address -> {
      requireRolling(address);
      session.set("restarts the Pods of " + address, address, MANAGER,
          Json.of(session.world().loop().instant().truncatedTo(ChronoUnit.SECONDS).toString()), "spec", "template",
          "metadata", "annotations", "kubectl.kubernetes.io/restartedAt");
    });
  }

  void undo(Step.RolloutUndo step) {
    session.each(step.target(), address -> {
      requireRolling(address);
      // Until its controller has numbered the latest template, "the one before" would mean another.
      session.await(() -> isRecorded(address));
      NavigableMap<Long, JsonObject> history = history(address);
      long wanted = step.toRevision().orElse(0);
      Long number = wanted > 0 ? Long.valueOf(wanted) : history.isEmpty() ? null : history.lowerKey(history.lastKey());
      JsonObject revision = number == null ? null : history.get(number);
      if (revision == null) {
        throw new Refusal(address + (wanted > 0
            ? " has no revision " + wanted
            : " has no earlier revision; a template gets one only if its controller sees it, so settle between edits"));
      }
      String what = "rolls " + address + " back to revision " + number;
      if (!address.is("apps", "Deployment")) {
        session.patch(what, address, "kubectl", ApiRequest.STRATEGIC_PATCH, revision.object("data"));
      } else if (!template(revision).equals(template(session.get(address)))) {
        JsonObject annotations = JsonObject.builder().putAll(annotations(session.get(address), true))
            .putAll(annotations(revision, false)).build();
        session.patch(what, address, "kubectl", ApiRequest.JSON_PATCH,
            JsonArray.of(EditSteps.replacing("/spec/template", template(revision)),
                EditSteps.replacing("/metadata/annotations", annotations)));
      }
    });
  }

  private boolean isRecorded(Address address) {
    JsonObject object = session.get(address);
    if (!address.is("apps", "Deployment")) {
      return object.object("status").integer("observedGeneration", 0) >= Metadata.generation(object);
    }
    Map.Entry<Long, JsonObject> latest = history(address).lastEntry();
    return latest != null && template(latest.getValue()).equals(template(object));
  }

  private NavigableMap<Long, JsonObject> history(Address address) {
    boolean deployment = address.is("apps", "Deployment");
    String uid = Metadata.uid(session.get(address));
    NavigableMap<Long, JsonObject> history = new TreeMap<>();
    ApiServer server = session.world().server();
    for (JsonObject child : server
        .objects(server.findType("apps/v1", deployment ? "ReplicaSet" : "ControllerRevision").orElseThrow())) {
      String number = deployment
          ? child.object("metadata").object("annotations").text(REVISION)
          : Long.toString(child.integer("revision", 0));
      if (Metadata.controller(child).filter(owner -> owner.uid().equals(uid)).isPresent()
          && number.matches("\\d{1,18}")) {
        history.put(Long.parseLong(number), child);
      }
    }
    return history;
  }

  private static JsonObject template(JsonObject workload) {
    JsonObject template = workload.object("spec").object("template");
    return template.withPath(Metadata.labels(template).without("pod-template-hash"), "metadata", "labels");
  }

  private static JsonObject annotations(JsonObject object, boolean notUndone) {
    return object.object("metadata").object("annotations")
        .map((key, value) -> NOT_UNDONE.contains(key) == notUndone ? value : null);
  }

  private void requireRolling(Address address) {
    if (!address.is("apps", "Deployment", "DaemonSet", "StatefulSet")) {
      throw new Refusal("only a Deployment, a DaemonSet or a StatefulSet has rollouts");
    }
    if (isPaused(address)) {
      throw new Refusal(address + " is paused; resume it first");
    }
  }

  private boolean isPaused(Address address) {
    return session.get(address).object("spec").flag("paused");
  }
}
