package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.Program;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.scenario.Controller;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One controller's Deployment: which code each of its ReplicaSets stands for, its Pods, and why none is running. */
final class OwnDeployment {

  private static final String REVISION = "deployment.kubernetes.io/revision";

  private final ApiServer server;
  private final Controller.Deployment reference;
  /** By the UID of a ReplicaSet. It keeps the code that it was made with, as it would keep its image. */
  private final Map<String, Program> programs = new HashMap<>();
  private final Map<String, HostedContainer> containers = new LinkedHashMap<>();
  private Program program;

  OwnDeployment(ApiServer server, Controller.Deployment reference, Program program) {
    this.server = server;
    this.reference = reference;
    this.program = program;
  }

  Controller.Deployment reference() {
    return reference;
  }

  Program program() {
    return program;
  }

  void runFromNowOn(Program next) {
    program = next;
  }

  Optional<JsonObject> object() {
    return server.object(Kinds.DEPLOYMENT, new ObjectKey(reference.namespace(), reference.name()));
  }

  void noteReplicaSet(JsonObject set) {
    if (reference.owns(set)) {
      programs.putIfAbsent(Metadata.uid(set), program);
    }
  }

  void notePod(JsonObject pod, Function<Program, HostedContainer> host) {
    Metadata.controller(pod).map(owner -> programs.get(owner.uid())).map(host)
        .ifPresent(container -> containers.put(Metadata.uid(pod), container));
  }

  Optional<HostedContainer> container(String podUid) {
    return Optional.ofNullable(containers.get(podUid));
  }

  /** Those of all the Pods that it has ever had. */
  Collection<HostedContainer> containers() {
    return containers.values();
  }

  /** Those whose Pods exist, and are not on their way out. */
  List<HostedContainer> live() {
    return containers.values().stream().filter(container -> !container.isRemoved()).toList();
  }

  /** Whether no older code runs, and the latest is ready. */
  @SuppressWarnings("ReferenceEquality") // A step may roll out code that equals the old.
  boolean isRolledOut() {
    return containers.values().stream()
        .allMatch(it -> it.replica().program() == program || (it.isRemoved() && it.replica().instance().isEmpty()))
        && (!wantsPods() || live().stream().anyMatch(HostedContainer::isReady));
  }

  boolean hasStarted() {
    return !wantsPods() || containers.values().stream().anyMatch(HostedContainer::hasBeenReady);
  }

  private boolean wantsPods() {
    return object().filter(it -> !Metadata.isBeingDeleted(it) && it.object("spec").integer("replicas", 1) > 0)
        .isPresent();
  }

  /** Why no Pod of its latest revision is well. A process that exits by itself is left to the checks to judge. */
  Optional<String> trouble() {
    List<HostedContainer> latest = live().stream().filter(this::isLatest).toList();
    if (!wantsPods() || latest.stream().anyMatch(HostedContainer::isWell)) {
      return Optional.empty();
    }
    String name = program.controller().name();
    if (latest.isEmpty()) {
      return Optional.of(name + " is not running: Deployment " + reference + " has made no Pod"
          + condition(object().orElseThrow(), "ReplicaFailure", "True").map(": "::concat).orElse(""));
    }
    HostedContainer first = latest.getFirst();
    String pod = "its Pod " + Metadata.name(first.sandbox().pod());
    if (first.complaint().isPresent()) {
      return Optional.of(name + " is not running: " + pod + " does not pass its probes. " + first.complaint().get());
    }
    return first.state().runs() > 0
        ? first.replica().lack().map(why -> name + " is not running: " + pod + " cannot start again: " + why)
        : Optional.of(name + " is not running: " + pod + " never started: " + whyPending(first));
  }

  private boolean isLatest(HostedContainer container) {
    JsonObject pod = container.sandbox().pod();
    return Metadata.controller(pod)
        .flatMap(
            owner -> server.object(Kinds.REPLICA_SET, new ObjectKey(Metadata.namespace(pod), owner.name())))
        .map(OwnDeployment::revision).equals(object().map(OwnDeployment::revision));
  }

  private static String revision(JsonObject object) {
    return object.object("metadata").object("annotations").text(REVISION);
  }

  private static String whyPending(HostedContainer container) {
    JsonObject pod = container.sandbox().pod();
    return condition(pod, "PodScheduled", "False").or(container.sandbox()::lackOfVolumes)
        .or(() -> condition(pod, "Initialized", "False"))
        .or(() -> pod.object("status").array("containerStatuses").objects().stream()
            .filter(status -> status.text("name").equals(container.spec().text("name")))
            .map(status -> status.object("state").object("waiting").text("message")).filter(it -> !it.isEmpty())
            .findFirst())
        .orElse("its Node's kubelet does not answer");
  }

  private static Optional<String> condition(JsonObject object, String type, String status) {
    JsonObject condition = StatusConditions.find(object, type);
    return condition.text("status").equals(status) ? Optional.of(condition.text("message")) : Optional.empty();
  }
}
