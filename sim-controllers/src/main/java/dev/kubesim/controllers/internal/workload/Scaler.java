package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Expectations;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Creates and deletes Pods whose names are generated, and knows whether the cache shows that yet. */
public final class Scaler {
  private final Expectations expectations;
  private final EventRecorder events;

  /** What a {@code ReplicaFailure} condition says. */
  public record Failure(String reason, String message) {}

  public Scaler(Manager manager, Informer owners, Informer pods, EventRecorder events) {
    this.expectations = new Expectations(manager);
    this.events = events;
    owners.store().onChange(change -> {
      if (change.after() == null) {
        expectations.forget(Metadata.uid(change.object()));
      }
    });
    pods.store().onChange(this::podChanged);
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    JsonObject before = change.before();
    if (before == null) {
      expectations.createsSettled(WorkloadSpecs.controllerUid(pod), 1);
    } else if (change.after() == null || Metadata.isBeingDeleted(pod)) {
      expectations.deleteSettled(WorkloadSpecs.controllerUid(before), Metadata.uid(pod));
    }
  }

  /** How much longer {@code owner} may have to wait for the cache. Empty if it can count its Pods now. */
  public Optional<Duration> waitFor(JsonObject owner) {
    return expectations.remaining(Metadata.uid(owner));
  }

  /** Creates, and then deletes, Pods of the reconcile's subject. */
  public void change(Reconcile reconcile, List<JsonObject> newPods, List<JsonObject> victims,
      Consumer<Optional<Failure>> then) {
    expectations.expect(Metadata.uid(reconcile.subject()), newPods.size(),
        victims.stream().map(Metadata::uid).toList());
    create(reconcile, newPods, 1,
        refused -> delete(reconcile, victims, undeleted -> then.accept(refused.or(() -> undeleted))));
  }

  /** Slow start: batches double, so that a template which the server refuses costs one request and not hundreds. */
  private void create(Reconcile reconcile, List<JsonObject> pods, int batch, Consumer<Optional<Failure>> then) {
    JsonObject owner = reconcile.subject();
    String collection = Pods.TYPE.path(Metadata.namespace(owner));
    List<ApiRequest> requests = pods.stream().limit(batch).map(pod -> ApiRequest.post(collection, pod)).toList();
    List<JsonObject> unsent = pods.subList(requests.size(), pods.size());
    reconcile.client().sendAll(requests, replies -> {
      List<Reply> refused = replies.stream().filter(reply -> !reply.ok()).toList();
      List<Reply> errors = refused.stream().filter(reply -> !reply.hasCause("NamespaceTerminating")).toList();
      replies.stream().filter(Reply::ok)
          .forEach(reply -> events.normal(owner, "SuccessfulCreate", "Created pod: " + Metadata.name(reply.body())));
      errors.forEach(reply -> events.warning(owner, "FailedCreate", "Error creating: " + reply.message()));
      if (refused.isEmpty() && !unsent.isEmpty()) {
        create(reconcile, unsent, 2 * batch, then);
      } else {
        expectations.createsSettled(Metadata.uid(owner), refused.size() + unsent.size());
        then.accept(errors.stream().findFirst().map(reply -> new Failure("FailedCreate", reply.message())));
      }
    });
  }

  private void delete(Reconcile reconcile, List<JsonObject> victims, Consumer<Optional<Failure>> then) {
    JsonObject owner = reconcile.subject();
    List<ApiRequest> requests = victims.stream()
        .map(pod -> ApiRequest.delete(Requests.path(Pods.TYPE, pod), Requests.onlyThis(pod))).toList();
    reconcile.client().sendAll(requests, replies -> {
      Optional<Failure> failure = Optional.empty();
      for (int i = 0; i < victims.size(); i++) {
        Reply reply = replies.get(i);
        if (reply.ok()) {
          events.normal(owner, "SuccessfulDelete", "Deleted pod: " + Metadata.name(victims.get(i)));
          continue;
        }
        expectations.deleteSettled(Metadata.uid(owner), Metadata.uid(victims.get(i)));
        if (!reply.notFound()) {
          events.warning(owner, "FailedDelete", "Error deleting: " + reply.message());
          failure =
              failure.or(() -> Optional.of(new Failure("FailedDelete", "unable to delete pods: " + reply.message())));
        }
      }
      then.accept(failure);
    });
  }
}
