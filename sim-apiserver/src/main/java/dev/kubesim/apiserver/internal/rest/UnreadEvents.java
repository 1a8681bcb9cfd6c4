package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.internal.model.EventTypes;
import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server's {@link EventBacklog}. An Event is admitted when it is offered, and the rest of its write waits. */
final class UnreadEvents implements EventBacklog {
  private final ServerState cluster;
  private final AdmissionChain admission;
  private final Writes writes;
  private boolean hasEnded;

  UnreadEvents(ServerState cluster, AdmissionChain admission) {
    this.cluster = cluster;
    this.admission = admission;
    this.writes = new Writes(cluster, Admission.GRANTED);
  }

  @Override
  public boolean offer(ObjectKey stem, Consumer<Function<ApiRequest, ApiResponse>> recording) {
    if (hasEnded || !admission.admitsUnseen(EventTypes.GROUPS, EventTypes.CORE.plural(), stem.namespace())) {
      end();
      return false;
    }
    String time = cluster.time();
    cluster.store().putLater(EventTypes.CORE, stem, () -> record(recording, time));
    return true;
  }

  private @Nullable JsonObject record(Consumer<Function<ApiRequest, ApiResponse>> recording, String time) {
    List<JsonObject> written = new ArrayList<>(1);
    recording.accept(request -> {
      try {
        Answer answer = cluster.backdated(time, () -> dryRun(request));
        written.add(answer.body());
        return ApiResponse.of(answer.code(), answer.body());
      } catch (ApiFailure refusal) {
        return refusal.toResponse();
      }
    });
    return written.isEmpty() ? null : written.get(0);
  }

  /** The store keeps the result itself, under the version that it has set aside. */
  private Answer dryRun(ApiRequest request) {
    RequestTarget target = RequestTarget.of(request).orElseThrow();
    Call call =
        new Call(request, target, User.ADMIN, cluster.registry().require(EventTypes.CORE), true, new ArrayList<>(0));
    return target.verb() == Verb.CREATE ? writes.create(call) : writes.update(call);
  }

  @Override
  public void end() {
    if (!hasEnded) {
      hasEnded = true;
      cluster.store().catchUp(EventTypes.CORE);
    }
  }

  @Override
  public void noteWatcher(ResourceType type) {
    if (EventTypes.include(type)) {
      end();
    }
  }

  @Override
  public Cancellable onRevision(Consumer<Revision> listener) {
    return cluster.store().onRevision(listener);
  }
}
