package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts the Pods that are bound to any Node, and stops and removes those that are deleted. */
public final class Kubelet {
  private static final int WORKERS = 64;
  private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(10));
  private static final Duration QUICKEST = Duration.ofMillis(50);
  private static final Duration SLOWEST = Duration.ofSeconds(1);
  private static final int HOSTS_PER_SUBNET = 253;

  private final Manager manager;
  private final Informer pods;
  private final Index podsByIp;
  private final EventRecorder events;
  private final Choices delays;
  private final Controller<ObjectKey> controller;
  /** By UID: when a Pod's containers are up or, if it is being deleted, down. */
  private final Map<String, Long> dueNanos = new HashMap<>();
  private int addressesGiven;

  private Kubelet(Manager manager) {
    this.manager = manager;
    this.pods = manager.informer(Pods.TYPE, Informer.Options.DEFAULT.withFieldSelector("spec.nodeName!="));
    this.podsByIp = pods.store().index(pod -> List.of(pod.object("status").text("podIP")));
    this.events = new EventRecorder(manager, "kubelet");
    this.delays = manager.choices("delays");
    this.controller = new Controller<>(manager, WORKERS, BACKOFF, pods.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager, List<PodRule> rules) {
    Kubelet self = new Kubelet(manager);
    self.pods.store().onChange(self::podChanged);
    self.controller.startAfter(List.of(self.pods));
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    JsonObject before = change.before();
    String uid = Metadata.uid(pod);
    if (change.after() == null) {
      dueNanos.remove(uid);
    } else if (Metadata.isBeingDeleted(pod) && (before == null || !Metadata.isBeingDeleted(before))) {
      Duration delay = delays.stream("stop " + uid).between(QUICKEST, SLOWEST);
      dueNanos.put(uid, manager.elapsedNanos() + (hasGrace(pod) ? delay.toNanos() : 0));
      PodStatus.containerStatuses(pod.object("status")).stream().filter(PodStatus::isRunning)
          .forEach(container -> events.normal(pod, "Killing", "Stopping container " + container.text("name")));
    } else if (before == null && Pods.phase(pod).equals("Pending")) {
      dueNanos.put(uid, manager.elapsedNanos() + delays.stream("start " + uid).between(QUICKEST, SLOWEST).toNanos());
    }
    controller.enqueue(change.key());
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    long waitNanos = dueNanos.getOrDefault(Metadata.uid(pod), 0L) - manager.elapsedNanos();
    if (Pods.isFinished(pod)) {
      removeIfDeleted(reconcile);
    } else if (waitNanos > 0) {
      reconcile.finish(new Result.RequeueAfter(Duration.ofNanos(waitNanos)));
    } else if (Metadata.isBeingDeleted(pod)) {
      stop(reconcile);
    } else {
      run(reconcile);
    }
  }

  private void run(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    JsonObject status = PodStatus.running(pod, addressOf(pod), Timestamps.format(manager.instant()));
    if (status.equals(pod.object("status"))) {
      reconcile.finish(Result.DONE);
      return;
    }
    reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status), reply -> {
      if (reply.ok()) {
        for (JsonObject container : PodStatus.containersOnlyIn(status, pod.object("status"))) {
          events.normal(pod, "Pulled",
              "Container image \"" + container.text("image") + "\" already present on machine");
          events.normal(pod, "Created", "Created container: " + container.text("name"));
          events.normal(pod, "Started", "Started container " + container.text("name"));
        }
      }
      reconcile.finishAfter(reply);
    });
  }

  /** Removes the Pod without waiting to see the status, so that a late watch cannot use up the grace period twice. */
  private void stop(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    JsonObject status = PodStatus.stopped(pod, Timestamps.format(manager.instant()));
    reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status), reply -> {
      if (reply.ok()) {
        removeIfDeleted(reconcile);
      } else {
        reconcile.finishAfter(reply);
      }
    });
  }

  private void removeIfDeleted(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    if (hasGrace(pod)) {
      JsonObject options = Requests.onlyThis(pod).with("gracePeriodSeconds", 0);
      reconcile.client().send(ApiRequest.delete(Requests.path(Pods.TYPE, pod), options), reconcile::finishAfter);
    } else {
      reconcile.finish(Result.DONE);
    }
  }

  /** A deleted Pod with no grace period left is waiting only for its finalizers. */
  private static boolean hasGrace(JsonObject pod) {
    return pod.object("metadata").integer("deletionGracePeriodSeconds", 0) > 0;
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
