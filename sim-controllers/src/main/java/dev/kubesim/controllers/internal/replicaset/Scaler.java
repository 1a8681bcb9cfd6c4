package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Expectations;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Creates and deletes a ReplicaSet's Pods, and keeps its expectations in step. */
final class Scaler {
  /** The most Pods that one reconcile creates or deletes. */
  private static final int BURST = 500;

  private final Expectations expectations;
  private final EventRecorder events;

  /** What a {@code ReplicaFailure} condition says. */
  record Failure(String reason, String message) {}

  Scaler(Expectations expectations, EventRecorder events) {
    this.expectations = expectations;
    this.events = events;
  }

  void create(Reconcile reconcile, int missing, Consumer<Optional<Failure>> then) {
    JsonObject set = reconcile.subject();
    int count = Math.min(missing, BURST);
    expectations.expect(Metadata.uid(set), count, List.of());
    ApiRequest request = ApiRequest.post(Pods.TYPE.path(Metadata.namespace(set)), ReplicaSets.newPod(set));
    createBatch(reconcile, request, 1, count, then);
  }

  /** Slow start: batches double, so that a template which the server refuses costs one request and not hundreds. */
  private void createBatch(Reconcile reconcile, ApiRequest request, int size, int remaining,
      Consumer<Optional<Failure>> then) {
    JsonObject set = reconcile.subject();
    reconcile.client().sendAll(Collections.nCopies(size, request), replies -> {
      List<Reply> refused = replies.stream().filter(reply -> !reply.ok()).toList();
      List<Reply> errors = refused.stream().filter(reply -> !reply.hasCause("NamespaceTerminating")).toList();
      replies.stream().filter(Reply::ok)
          .forEach(reply -> events.normal(set, "SuccessfulCreate", "Created pod: " + Metadata.name(reply.body())));
      errors.forEach(reply -> events.warning(set, "FailedCreate", "Error creating: " + reply.message()));
      int unsent = remaining - size;
      if (refused.isEmpty() && unsent > 0) {
        createBatch(reconcile, request, Math.min(2 * size, unsent), unsent, then);
      } else {
        expectations.createsSettled(Metadata.uid(set), refused.size() + unsent);
        then.accept(errors.stream().findFirst().map(reply -> new Failure("FailedCreate", reply.message())));
      }
    });
  }

  void delete(Reconcile reconcile, List<JsonObject> surplus, Consumer<Optional<Failure>> then) {
    JsonObject set = reconcile.subject();
    List<JsonObject> victims = surplus.subList(0, Math.min(surplus.size(), BURST));
    expectations.expect(Metadata.uid(set), 0, victims.stream().map(Metadata::uid).toList());
    List<ApiRequest> requests = victims.stream()
        .map(pod -> ApiRequest.delete(Requests.path(Pods.TYPE, pod), Requests.onlyThis(pod))).toList();
    reconcile.client().sendAll(requests, replies -> {
      Optional<Failure> failure = Optional.empty();
      for (int i = 0; i < victims.size(); i++) {
        Reply reply = replies.get(i);
        if (reply.ok()) {
          events.normal(set, "SuccessfulDelete", "Deleted pod: " + Metadata.name(victims.get(i)));
          continue;
        }
        expectations.deleteSettled(Metadata.uid(set), Metadata.uid(victims.get(i)));
        if (!reply.notFound()) {
          events.warning(set, "FailedDelete", "Error deleting: " + reply.message());
          failure =
              failure.or(() -> Optional.of(new Failure("FailedDelete", "unable to delete pods: " + reply.message())));
        }
      }
      then.accept(failure);
    });
  }
}
