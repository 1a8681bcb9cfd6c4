package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Expectations;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps each ReplicaSet at its count of Pods. */
public final class ReplicaSetController {
  private static final int WORKERS = 5;

  private final Manager manager;
  private final Informer sets;
  private final Informer pods;
  private final Index setsByNamespace;
  private final Index podsByClaim;
  private final Expectations expectations;
  private final Scaler scaler;
  private final Controller<ObjectKey> controller;

  private ReplicaSetController(Manager manager) {
    this.manager = manager;
    this.sets = manager.informer(ReplicaSets.TYPE);
    this.pods = manager.informer(Pods.TYPE);
    this.setsByNamespace = sets.store().index(set -> List.of(Metadata.namespace(set)));
    this.podsByClaim = pods.store().index(pod -> List.of(claim(Metadata.namespace(pod), controllerUid(pod))));
    this.expectations = new Expectations(manager);
    this.scaler = new Scaler(expectations, new EventRecorder(manager, "replicaset-controller"));
    this.controller = new Controller<>(manager, WORKERS, sets.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    ReplicaSetController self = new ReplicaSetController(manager);
    self.sets.store().onChange(self::setChanged);
    self.pods.store().onChange(self::podChanged);
    self.controller.startAfter(List.of(self.sets, self.pods));
  }

  private void setChanged(Change change) {
    if (change.after() == null) {
      expectations.forget(Metadata.uid(change.object()));
    }
    controller.enqueue(change.key());
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    JsonObject before = change.before();
    if (before == null) {
      expectations.createsSettled(controllerUid(pod), 1);
    } else if (change.after() == null || Metadata.isBeingDeleted(pod)) {
      expectations.deleteSettled(controllerUid(before), Metadata.uid(pod));
    }
    if (before != null) {
      enqueueController(before);
    }
    enqueueController(pod);
    if (controllerUid(pod).isEmpty() && change.after() != null && (before == null
        || !controllerUid(before).isEmpty() || !Metadata.labels(before).equals(Metadata.labels(pod)))) {
      setsByNamespace.get(Metadata.namespace(pod)).stream()
          .filter(set -> ReplicaSets.selector(set).matches(Metadata.labels(pod)))
          .forEach(set -> controller.enqueue(ObjectKey.of(set)));
    }
  }

  private void enqueueController(JsonObject pod) {
    Metadata.controller(pod).filter(owner -> owner.kind().equals(ReplicaSets.TYPE.kind()))
        .ifPresent(owner -> controller.enqueue(new ObjectKey(Metadata.namespace(pod), owner.name())));
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject set = reconcile.subject();
    // Judged together with the read: by the time claiming is over, the cache may have caught up but this list not.
    boolean cacheIsCurrent = expectations.remaining(Metadata.uid(set)).isEmpty();
    reconcile.cacheRead(pods);
    Claims.claim(reconcile, candidates(set), claimed -> {
      if (cacheIsCurrent && !Metadata.isBeingDeleted(set)) {
        scale(reconcile, claimed);
      } else {
        report(reconcile, claimed, Optional.empty());
      }
    });
  }

  private void scale(Reconcile reconcile, List<JsonObject> claimed) {
    int surplus = claimed.size() - ReplicaSets.replicas(reconcile.subject());
    if (surplus > 0) {
      List<JsonObject> victims = ScaleDownOrder.sort(claimed, related(reconcile.subject()), manager.instant());
      scaler.delete(reconcile, victims.subList(0, surplus), failure -> report(reconcile, claimed, failure));
    } else if (surplus < 0) {
      scaler.create(reconcile, -surplus, failure -> report(reconcile, claimed, failure));
    } else {
      report(reconcile, claimed, Optional.empty());
    }
  }

  private void report(Reconcile reconcile, List<JsonObject> claimed, Optional<Scaler.Failure> failure) {
    JsonObject set = reconcile.subject();
    Instant now = manager.instant();
    ReplicaSetStatus.write(reconcile, ReplicaSetStatus.of(set, claimed, failure, now), written -> {
      if (!written || failure.isPresent()) {
        reconcile.finish(Result.FAILED);
        return;
      }
      // No event marks the moment when a Pod becomes available or expectations time out.
      Optional<Duration> wait = Stream
          .of(ReplicaSetStatus.untilNextAvailable(set, claimed, now), expectations.remaining(Metadata.uid(set)))
          .flatMap(Optional::stream).min(Duration::compareTo);
      reconcile.finish(wait.<Result>map(Result.RequeueAfter::new).orElse(Result.DONE));
    });
  }

  /** The active Pods that {@code set} controls, and those that nothing controls. */
  private List<JsonObject> candidates(JsonObject set) {
    return Stream.of(Metadata.uid(set), "")
        .flatMap(uid -> podsByClaim.get(claim(Metadata.namespace(set), uid)).stream())
        .filter(Pods::isActive).toList();
  }

  /** The Pods of every ReplicaSet under the same Deployment. A ReplicaSet on its own has none, not even its own. */
  private List<JsonObject> related(JsonObject set) {
    String parent = controllerUid(set);
    if (parent.isEmpty()) {
      return List.of();
    }
    return setsByNamespace.get(Metadata.namespace(set)).stream().filter(other -> controllerUid(other).equals(parent))
        .flatMap(sibling -> {
          LabelSelector selector = ReplicaSets.selector(sibling);
          return candidates(sibling).stream().filter(pod -> selector.matches(Metadata.labels(pod)));
        }).distinct().toList();
  }

  private static String claim(String namespace, String controllerUid) {
    return namespace + "/" + controllerUid;
  }

  private static String controllerUid(JsonObject object) {
    return Metadata.controller(object).map(OwnerReference::uid).orElse("");
  }
}
