package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.UserAgents;

/**
 * Records Events as client-go does: outside any reconcile, counting repeats, combining many with one reason, and
 * dropping a flood about one object. An Event that cannot be written is lost.
 */
public final class EventRecorder {
  /** A search passes these on as warnings, and so must see them written. */
  private static final String NOT_SIMULATED = "NotSimulated";

  private final Manager manager;
  private final EventCorrelator correlator;

  public EventRecorder(Manager manager, String component) {
    this(manager, component, true);
  }

  private EventRecorder(Manager manager, String component, boolean hasSource) {
    this.manager = manager;
    this.correlator = new EventCorrelator(component, hasSource);
  }

  /** Names its component only in {@code reportingComponent}, as users of {@code events.k8s.io} do. */
  public static EventRecorder withoutSource(Manager manager, String component) {
    return new EventRecorder(manager, component, false);
  }

  /** Records an Event of the type {@code Normal} about the object. */
  public void normal(JsonObject object, String reason, String message) {
    emit(object, "Normal", reason, message);
  }

  /** Records an Event of the type {@code Warning} about the object. */
  public void warning(JsonObject object, String reason, String message) {
    emit(object, "Warning", reason, message);
  }

  private void emit(JsonObject object, String type, String reason, String message) {
    EventCorrelator.Occurrence occurrence = new EventCorrelator.Occurrence(Requests.referenceTo(object), type, reason,
        message, manager.instant(), manager.elapsedNanos());
    EventBacklog backlog = manager.eventBacklog();
    if (backlog == null || !defer(occurrence, backlog)) {
      correlator.record(occurrence, manager.client()::send);
    }
  }

  private boolean defer(EventCorrelator.Occurrence occurrence, EventBacklog backlog) {
    if (occurrence.reason().equals(NOT_SIMULATED)) {
      backlog.end();
    }
    return backlog.offer(occurrence.stem(), server -> correlator.record(occurrence,
        (request, then) -> then.accept(Reply.of(server.apply(UserAgents.sign(request, manager.userAgent()))))));
  }
}
