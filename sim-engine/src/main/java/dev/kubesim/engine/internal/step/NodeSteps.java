package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;

/** Nodes that join, fail and drain. */
final class NodeSteps {
  private static final Duration EVICTION_RETRY = Duration.ofSeconds(5);

  private final Session session;

  NodeSteps(Session session) {
    this.session = session;
  }

  void add(Step.AddNode step) {
    session.send("adds Node " + step.node(), ApiRequest.post("/api/v1/nodes" + session.options("kubelet"),
        NodeManifest.ready(step.node(), step.labels(), step.taints(), step.capacity())));
  }

  void fail(String node, boolean failed) {
    session.each(target(node), address -> session.set((failed ? "fails " : "recovers ") + address, address, "kubesim",
        failed ? Json.of("true") : Json.Null.INSTANCE, "metadata", "annotations", NodeManifest.FAILED_ANNOTATION));
  }

  void cordon(String node, boolean cordoned) {
    session.each(target(node), address -> session.set((cordoned ? "cordons " : "uncordons ") + address, address,
        "kubectl", cordoned ? Json.of(true) : Json.Null.INSTANCE, "spec", "unschedulable"));
  }

  private static Target target(String node) {
    return new Target.Named("node", node, "");
  }

  void drain(Step.Drain step) {
    cordon(step.node(), true);
    ResourceType type = session.type("pod");
    SequencedMap<Address, BooleanSupplier> leaving = new LinkedHashMap<>();
    for (JsonObject pod : session.world().server().objects(type)) {
      if (pod.object("spec").text("nodeName").equals(step.node()) && isEvicted(pod, step)) {
        leaving.put(Address.of(type, pod), session.goneFrom(Address.of(type, pod)));
      }
    }
    Duration timeout = step.timeout().orElse(session.waits().limit());
    long deadlineNanos = session.world().nanos() + timeout.toNanos();
    List<Address> protectedPods = new ArrayList<>(leaving.keySet());
    protectedPods.removeIf(this::evict);
    while (!protectedPods.isEmpty() && session.world().nanos() < deadlineNanos) {
      session.waits().sleep(EVICTION_RETRY);
      protectedPods.removeIf(pod -> Objects.requireNonNull(leaving.get(pod)).getAsBoolean() || evict(pod));
    }
    String late = "Node " + step.node() + " had not drained after " + Phrases.seconds(timeout) + ": ";
    if (!protectedPods.isEmpty()) {
      throw new Refusal("TooManyRequests", late + "a disruption budget protects " + protectedPods.getFirst());
    }
    if (!session.waits().untilStored(() -> leaving.values().stream().allMatch(BooleanSupplier::getAsBoolean),
        Duration.ofNanos(Math.max(0, deadlineNanos - session.world().nanos())))) {
      throw new Refusal(late + "its Pods were evicted, but have not all gone");
    }
  }

  /** kubectl looks at every Pod before it evicts any, and refuses for those that need an option. */
  private static boolean isEvicted(JsonObject pod, Step.Drain step) {
    if (List.of("Succeeded", "Failed").contains(pod.object("status").text("phase"))) {
      return true;
    }
    Optional<OwnerReference> owner = Metadata.controller(pod);
    if (owner.filter(it -> it.kind().equals("DaemonSet")).isPresent()) {
      require(step.ignoreDaemonSets(), pod, "belongs to a DaemonSet", "ignoreDaemonSets");
      return false;
    }
    require(owner.isPresent() || step.force(), pod, "has no controller", "force");
    require(step.deleteEmptyDirData()
        || pod.object("spec").array("volumes").objects().stream().noneMatch(volume -> volume.has("emptyDir")), pod,
        "has local storage", "deleteEmptyDirData");
    return true;
  }

  private static void require(boolean allowed, JsonObject pod, String problem, String option) {
    if (!allowed) {
      throw new Refusal("Pod " + ObjectKey.of(pod) + " " + problem + ", so the drain needs \"" + option + "\"");
    }
  }

  /** Gives false if a disruption budget forbids it for now. */
  private boolean evict(Address pod) {
    try {
      session.send("evicts " + pod, ApiRequest.post(pod.path() + "/eviction",
          JsonObject.EMPTY.with("apiVersion", "policy/v1").with("kind", "Eviction")
              .with("metadata",
                  JsonObject.EMPTY.with("name", pod.key().name()).with("namespace", pod.key().namespace()))
              .with("deleteOptions", session.deleteOptions(JsonObject.EMPTY))));
      return true;
    } catch (Refusal refusal) {
      if (!refusal.reason().equals("TooManyRequests")) {
        throw refusal;
      }
      return false;
    }
  }
}
