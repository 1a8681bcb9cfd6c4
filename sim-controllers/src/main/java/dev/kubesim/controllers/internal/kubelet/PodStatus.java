package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** What a kubelet reports about a Pod. Given a Pod that already says so, each method gives its status unchanged. */
final class PodStatus {
  static final String CONTAINERS = "containerStatuses";
  static final String INIT_CONTAINERS = "initContainerStatuses";

  private final JsonObject pod;
  private final List<JsonObject> init;
  private final List<JsonObject> main;
  private final String now;

  /** The lists of statuses follow the Pod's lists of containers. */
  PodStatus(JsonObject pod, List<JsonObject> init, List<JsonObject> main, String now) {
    this.pod = pod;
    this.init = init;
    this.main = main;
    this.now = now;
  }

  /** What the Pod says of each container in one of its lists. */
  static List<JsonObject> known(JsonObject pod, boolean ofInit) {
    JsonObject spec = pod.object("spec");
    List<JsonObject> reported = pod.object("status").array(ofInit ? INIT_CONTAINERS : CONTAINERS).objects();
    String reason = spec.array("initContainers").isEmpty() ? "ContainerCreating" : "PodInitializing";
    List<JsonObject> statuses = new ArrayList<>();
    for (JsonObject container : spec.array(ofInit ? "initContainers" : "containers").objects()) {
      statuses.add(named(reported, container.text("name"))
          .orElseGet(() -> ContainerStatus.waiting(ContainerStatus.blank(container), reason, "")));
    }
    return statuses;
  }

  private static Optional<JsonObject> named(List<JsonObject> statuses, String name) {
    for (JsonObject status : statuses) {
      if (status.text("name").equals(name)) {
        return Optional.of(status);
      }
    }
    return Optional.empty();
  }

  /** Whether an init container lets the next one start. */
  static boolean isThrough(JsonObject container, JsonObject status) {
    return Behaviour.isSidecar(container) ? ContainerStatus.isRunning(status) : ContainerStatus.succeeded(status);
  }

  /** The status of a Pod that is left to run its course. {@code podIp} is empty until its volumes are mounted. */
  JsonObject live(String podIp) {
    String phase = phase();
    JsonObject status = pod.object("status");
    if (!podIp.isEmpty()) {
      status = withAddress(status, "podIP", podIp);
    }
    boolean over = phase.equals("Succeeded") || phase.equals("Failed");
    return over
        ? new PodStatus(pod,
            init.stream().map(it -> ContainerStatus.isRunning(it) ? ContainerStatus.terminated(it, 0, now) : it)
                .toList(),
            main, now).report(status, phase, false)
        : report(status, phase, !podIp.isEmpty());
  }

  /** The status of a Pod that the kubelet has ended. */
  JsonObject killed(int exitCode) {
    UnaryOperator<JsonObject> kill =
        it -> ContainerStatus.isTerminated(it) ? it : ContainerStatus.terminated(it, exitCode, now);
    return new PodStatus(pod, init.stream().map(it -> ContainerStatus.hasRun(it) ? kill.apply(it) : it).toList(),
        main.stream().map(kill).toList(), now).report(pod.object("status"), "Failed", false);
  }

  private String phase() {
    if (init.stream().anyMatch(it -> ContainerStatus.isTerminated(it) && !ContainerStatus.succeeded(it))) {
      return "Failed";
    }
    if (main.stream().allMatch(ContainerStatus::isTerminated)) {
      return main.stream().allMatch(ContainerStatus::succeeded) ? "Succeeded" : "Failed";
    }
    return main.stream().allMatch(ContainerStatus::hasRun) ? "Running" : "Pending";
  }

  private JsonObject report(JsonObject base, String phase, boolean hasSandbox) {
    JsonObject status = withAddress(base.with("phase", phase), "hostIP", Nodes.address(Pods.nodeName(pod)))
        .with("startTime", base.has("startTime") ? base.text("startTime") : now)
        .with(CONTAINERS, JsonArray.copyOf(main))
        .withOptional(INIT_CONTAINERS, init.isEmpty() ? null : JsonArray.copyOf(init));
    JsonObject containersReady = containersReady(phase);
    JsonObject ready = containersReady.text("status").equals("True") ? gates() : containersReady.with("type", "Ready");
    for (JsonObject condition : List.of(Conditions.of("PodReadyToStartContainers", hasSandbox), initialized(phase),
        ready,
        containersReady, Conditions.of("PodScheduled", true))) {
      status = Conditions.set(status, condition, now);
    }
    if (!base.has("startTime")) {
      // The kubelet lists the scheduler's condition after its own.
      JsonObject scheduled = Conditions.find(status, "PodScheduled");
      status = status.with("conditions", Conditions.remove(status, "PodScheduled").array("conditions").plus(scheduled));
    }
    return Metadata.generation(pod) == 0 ? status : status.with("observedGeneration", Metadata.generation(pod));
  }

  private JsonObject initialized(String phase) {
    List<String> incomplete = initNames((container, status) -> !isThrough(container, status));
    if (incomplete.isEmpty() || Conditions.holds(pod.object("status"), "Initialized") || phase.equals("Succeeded")) {
      JsonObject done = Conditions.of("Initialized", true);
      return phase.equals("Succeeded") ? done.with("reason", "PodCompleted") : done;
    }
    return Conditions.of("Initialized", false, "ContainersNotInitialized",
        "containers with incomplete status: [" + String.join(" ", incomplete) + "]");
  }

  private JsonObject containersReady(String phase) {
    if (phase.equals("Succeeded") || phase.equals("Failed")) {
      return Conditions.of("ContainersReady", false).with("reason",
          phase.equals("Failed") ? "PodFailed" : "PodCompleted");
    }
    List<String> unready = initNames((container, status) -> Behaviour.isSidecar(container) && !status.flag("ready"));
    main.stream().filter(status -> !status.flag("ready")).forEach(status -> unready.add(status.text("name")));
    return unready.isEmpty()
        ? Conditions.of("ContainersReady", true)
        : Conditions.of("ContainersReady", false, "ContainersNotReady",
            "containers with unready status: [" + String.join(" ", unready) + "]");
  }

  private List<String> initNames(BiPredicate<JsonObject, JsonObject> test) {
    List<JsonObject> containers = pod.object("spec").array("initContainers").objects();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < init.size(); i++) {
      if (test.test(containers.get(i), init.get(i))) {
        names.add(init.get(i).text("name"));
      }
    }
    return names;
  }

  private JsonObject gates() {
    List<String> closed = new ArrayList<>();
    for (JsonObject gate : pod.object("spec").array("readinessGates").objects()) {
      String type = gate.text("conditionType");
      String state = Conditions.find(pod.object("status"), type).text("status");
      if (state.isEmpty()) {
        closed.add("corresponding condition of pod readiness gate \"" + type + "\" does not exist.");
      } else if (!state.equals("True")) {
        closed.add("the status of pod readiness gate \"" + type + "\" is not \"True\", but " + state);
      }
    }
    return closed.isEmpty()
        ? Conditions.of("Ready", true)
        : Conditions.of("Ready", false, "ReadinessGatesNotReady", String.join(", ", closed));
  }

  private static JsonObject withAddress(JsonObject status, String field, String ip) {
    return status.with(field, ip).with(field + "s", JsonArray.of(JsonObject.EMPTY.with("ip", ip)));
  }
}
