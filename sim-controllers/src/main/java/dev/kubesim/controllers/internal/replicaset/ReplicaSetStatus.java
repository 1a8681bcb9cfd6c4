package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Works out and writes a ReplicaSet's status. */
final class ReplicaSetStatus {
  private static final String FAILURE = "ReplicaFailure";

  private ReplicaSetStatus() {}

  static JsonObject of(JsonObject set, List<JsonObject> pods, Optional<Scaler.Failure> failure, Instant now) {
    JsonObject labels = Metadata.labels(ReplicaSets.template(set));
    long labelled = pods.stream()
        .filter(pod -> Metadata.labels(pod).fields().entrySet().containsAll(labels.fields().entrySet())).count();
    long ready = pods.stream().filter(Pods::isReady).count();
    long available = minReady(set).isZero() ? ready : availableAt(set, pods).filter(at -> !at.isAfter(now)).count();

    JsonObject status = set.object("status").with("replicas", pods.size());
    status = withCount(status, "fullyLabeledReplicas", labelled);
    status = withCount(status, "readyReplicas", ready);
    status = withCount(status, "availableReplicas", available);
    status = withCount(status, "observedGeneration", Metadata.generation(set));
    if (failure.isEmpty()) {
      return Conditions.remove(status, FAILURE);
    }
    // The first message stays. Each names a new Pod, so writing them all would wake the controller past its back-off.
    return Conditions.holds(status, FAILURE)
        ? status
        : Conditions.set(status, Conditions.of(FAILURE, true, failure.get().reason(), failure.get().message()),
            Timestamps.format(now));
  }

  static Optional<Duration> untilNextAvailable(JsonObject set, List<JsonObject> pods, Instant now) {
    return minReady(set).isZero()
        ? Optional.empty()
        : availableAt(set, pods).filter(now::isBefore).min(Instant::compareTo).map(at -> Duration.between(now, at));
  }

  /** Writes the status if it is new, and says whether nothing is left to write. */
  static void write(Reconcile reconcile, JsonObject status, Consumer<Boolean> then) {
    JsonObject set = reconcile.subject();
    if (status.equals(set.object("status"))) {
      then.accept(true);
      return;
    }
    reconcile.client().send(Requests.updateStatus(ReplicaSets.TYPE, set, status), first -> {
      if (first.okOrGone()) {
        then.accept(true);
        return;
      }
      // One more try on the live object keeps the status moving while the cache lags.
      reconcile.client().send(Requests.get(ReplicaSets.TYPE, set), live -> {
        if (live.ok() && Metadata.uid(live.body()).equals(Metadata.uid(set))) {
          reconcile.client().send(Requests.updateStatus(ReplicaSets.TYPE, live.body(), status),
              second -> then.accept(second.okOrGone()));
        } else {
          then.accept(live.okOrGone());
        }
      });
    });
  }

  private static Stream<Instant> availableAt(JsonObject set, List<JsonObject> pods) {
    return pods.stream().flatMap(pod -> Pods.readySince(pod).stream()).map(since -> since.plus(minReady(set)));
  }

  private static Duration minReady(JsonObject set) {
    return Duration.ofSeconds(set.object("spec").integer("minReadySeconds", 0));
  }

  /** The server leaves these fields out when they are zero. */
  private static JsonObject withCount(JsonObject status, String field, long count) {
    return count == 0 ? status.without(field) : status.with(field, count);
  }
}
