package dev.kubesim.controllers.internal.node;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Reconciles each Pod when it or its Node changes, and times how long it has been in some plight. */
final class PodWatch {
  private final Informer nodes;
  private final Informer pods;
  private final Map<String, Instant> sinceByUid = new HashMap<>();

  PodWatch(Manager manager) {
    this.nodes = manager.informer(Nodes.TYPE);
    this.pods = manager.informer(Pods.TYPE);
  }

  void start(Manager manager, Consumer<Reconcile> reconciler) {
    Index byNode = pods.store().index(pod -> List.of(Pods.nodeName(pod)));
    Controller<ObjectKey> controller = new Controller<>(manager, 8, pods.store()::get, (key, reconcile) -> {
      reconcile.cacheRead(nodes);
      reconciler.accept(reconcile);
    });
    nodes.store()
        .onChange(change -> byNode.get(change.key().name()).stream().map(ObjectKey::of).forEach(controller::enqueue));
    pods.store().onChange(change -> {
      if (change.after() == null) {
        stopClock(change.object());
      }
      controller.enqueue(change.key());
    });
    controller.startAfter(List.of(nodes, pods));
  }

  /** An empty object if there is no such Node. */
  JsonObject nodeOf(JsonObject pod) {
    return Objects.requireNonNullElse(nodes.store().get(new ObjectKey("", Pods.nodeName(pod))), JsonObject.EMPTY);
  }

  Instant since(JsonObject pod, Instant now) {
    return sinceByUid.computeIfAbsent(Metadata.uid(pod), unused -> now);
  }

  /** Says whether it was running. */
  boolean stopClock(JsonObject pod) {
    return sinceByUid.remove(Metadata.uid(pod)) != null;
  }
}
