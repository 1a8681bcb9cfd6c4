package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the Pods that are bound to any Node that has not failed, and stops and removes those that are deleted. */
public final class Kubelet {
  private static final int WORKERS = 64;
  private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(10));
  private static final int HOSTS_PER_SUBNET = 253;

  private final Manager manager;
  private final List<PodRule> rules;
  private final ContainerRuntime runtime;
  private final Informer pods;
  private final Informer nodes;
  private final Index podsByIp;
  private final Index podsByNeed;
  private final Choices delays;
  private final Controller<ObjectKey> controller;
  private final LazyCaches sources = new LazyCaches(this::sourceChanged);
  private final Map<String, Moments> momentsByUid = new HashMap<>();
  /** A failed Node stays here when it is deleted. */
  private final Set<String> failedNodes = new HashSet<>();
  private int addressesGiven;

  private Kubelet(Manager manager, List<PodRule> rules, ContainerRuntime runtime) {
    this.manager = manager;
    this.rules = rules;
    this.runtime = runtime;
    this.pods = manager.informer(Pods.TYPE, Informer.Options.DEFAULT.withFieldSelector("spec.nodeName!="));
    this.nodes = manager.informer(Nodes.TYPE);
    this.podsByIp = pods.store().index(pod -> List.of(pod.object("status").text("podIP")));
    this.podsByNeed = pods.store().index(Kubelet::needsOf);
    this.delays = manager.choices("delays");
    this.controller = new Controller<>(manager, WORKERS, BACKOFF, key -> {
      JsonObject pod = pods.store().get(key);
      return pod == null || failedNodes.contains(Pods.nodeName(pod)) ? null : pod;
    }, (key, run) -> sources.read(run, Needs.of(run.subject()).keySet().stream().map(Needs.Source::type).toList(),
        () -> reconcile(run)));
  }

  public static void start(Manager manager, List<PodRule> rules, ContainerRuntime runtime) {
    Kubelet self = new Kubelet(manager, rules, runtime);
    runtime.onChange(self.controller::enqueue);
    self.pods.store().onChange(self::podChanged);
    self.nodes.store().onChange(self::nodeChanged);
    self.controller.startAfter(List.of(self.pods, self.nodes));
    Controller<ObjectKey> reporter = new Controller<>(manager, WORKERS, BACKOFF, self.nodes.store()::get,
        (key, run) -> self.report(run));
    self.nodes.store().onChange(change -> {
      if (Nodes.owesReport(change.object())) {
        reporter.enqueue(change.key());
      }
    });
    reporter.startAfter(List.of(self.nodes));
  }

  private static List<String> needsOf(JsonObject pod) {
    List<String> keys = new ArrayList<>(0);
    if (!Pods.isReady(pod)) {
      Needs.of(pod).values().forEach(ofKind -> ofKind.forEach(key -> keys.add(key.toString())));
    }
    return keys;
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    JsonObject before = change.before();
    if (change.after() == null) {
      momentsByUid.remove(Metadata.uid(pod));
    } else if (Metadata.isBeingDeleted(pod) && (before == null || !Metadata.isBeingDeleted(before))
        && !failedNodes.contains(Pods.nodeName(pod))) {
      Stream.concat(PodStatus.known(pod, true).stream(), PodStatus.known(pod, false).stream())
          .filter(ContainerStatus::isRunning)
          .forEach(
              container -> manager.events().normal(pod, "Killing", "Stopping container " + container.text("name")));
    }
    controller.enqueue(change.key());
  }

  private void nodeChanged(Change change) {
    String name = change.key().name();
    if (Nodes.hasFailed(change.object())) {
      failedNodes.add(name);
    } else if (failedNodes.remove(name)) {
      pods.objects().stream().filter(pod -> Pods.nodeName(pod).equals(name)).map(ObjectKey::of)
          .forEach(controller::enqueue);
    }
  }

  private void report(Reconcile reconcile) {
    JsonObject node = reconcile.subject();
    if (!Nodes.owesReport(node)) {
      reconcile.finish(Result.DONE);
      return;
    }
    JsonObject status = Nodes.healthy(node.object("status"), Timestamps.format(manager.instant()));
    reconcile.client().send(Requests.updateStatus(Nodes.TYPE, node, status), reply -> {
      if (reply.ok()) {
        manager.events().normal(node, "NodeReady", "Node " + Metadata.name(node) + " status is now: NodeReady");
      }
      reconcile.finishAfter(reply);
    });
  }

  private void sourceChanged(Change change) {
    podsByNeed.get(change.key().toString()).stream().map(ObjectKey::of).forEach(controller::enqueue);
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    if (Pods.isFinished(pod)) {
      removeIfDeleted(reconcile);
      return;
    }
    ReconcileClock agenda = new ReconcileClock(manager);
    Moments moments = momentsByUid.computeIfAbsent(Metadata.uid(pod), uid -> new Moments(delays.stream(uid)));
    PodSync sync = new PodSync(pod, rules, runtime, moments, agenda,
        new Needs(pod, (source, key) -> sources.get(source.type()).get(key)));
    boolean deleted = Metadata.isBeingDeleted(pod);
    JsonObject status = deleted ? sync.stop().orElse(pod.object("status")) : sync.run(() -> addressOf(pod));
    if (status.equals(pod.object("status"))) {
      reconcile.finish(agenda.result());
      return;
    }
    reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status), reply -> {
      if (reply.ok()) {
        sync.notes().forEach(note -> emit(pod, note));
      }
      if (reply.ok() && deleted) {
        // Waiting to see the status first would let a late watch use up the grace period twice.
        removeIfDeleted(reconcile);
      } else {
        reconcile.finish(agenda.resultAfter(reply));
      }
    });
  }

  private void emit(JsonObject pod, Containers.Note note) {
    if (note.warning()) {
      manager.events().warning(pod, note.reason(), note.message());
    } else {
      manager.events().normal(pod, note.reason(), note.message());
    }
  }

  /** A deleted Pod with no grace period left is waiting only for its finalizers. */
  private void removeIfDeleted(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    if (pod.object("metadata").integer("deletionGracePeriodSeconds", 0) > 0) {
      JsonObject options = Requests.onlyThis(pod).with("gracePeriodSeconds", 0);
      reconcile.client().send(ApiRequest.delete(Requests.path(Pods.TYPE, pod), options), reconcile::finishAfter);
    } else {
      reconcile.finish(Result.DONE);
    }
  }

  private String addressOf(JsonObject pod) {
    if (pod.object("spec").flag("hostNetwork")) {
      return Nodes.address(Pods.nodeName(pod));
    }
    String address = pod.object("status").text("podIP");
    if (!address.isEmpty()) {
      return address;
    }
    do {
      int subnet = addressesGiven / HOSTS_PER_SUBNET;
      address = "10." + (244 + subnet / 256) % 256 + "." + subnet % 256 + "." + (addressesGiven % HOSTS_PER_SUBNET + 2);
      addressesGiven++;
    } while (!podsByIp.get(address).isEmpty());
    return address;
  }
}
