package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.engine.plan.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Something that happened in a run. */
public sealed interface Event {
  /** The scenario did something to the cluster, or to the controllers. */
  record Stepped(String what, List<Revision> revisions) implements Event {}

  /** A planned fault struck. A rival's write is among its revisions. */
  record Faulted(Fault fault, String what, List<Revision> revisions) implements Event {}

  /** A process began. */
  record Started(Actor actor) implements Event {}

  /** A process was killed, or exited; only then does it have a {@code status}. */
  record Ended(Actor actor, String how, OptionalInt status) implements Event {}

  /** Threads of a process were found waiting for each other's locks. */
  record Deadlocked(Actor actor, String stacks) implements Event {}

  /**
   * An exception from the application's code killed a thread, and its process went on without it.
   *
   * @param site the application's line that threw
   */
  record ThreadDied(Actor actor, String thread, String error, String site) implements Event {}

  /**
   * A controller changed a collection that is not thread-safe, while another thread was at a call of it.
   *
   * @param site the application's line that changed it
   */
  record Raced(Actor actor, String collection, String site, String stacks) implements Event {}

  /**
   * The API server answered a request.
   *
   * @param target empty for a path that names no resource
   * @param refusal the server's message, if it refused
   * @param content a hash of the request and the response
   * @param callSite the application's line that sent it, when the run was asked to find out; else empty
   * @param body the request's, if a controller under test sent it
   */
  record Served(Work work, long sentNanos, String method, String uri, Optional<RequestTarget> target, int code,
      String refusal, List<Revision> revisions, long content, String callSite, Body body) implements Event {}

  /**
   * A fake or a service ran a controller's call. For a service, {@code fake} is its host, and {@code args} are the
   * request's URI and body.
   *
   * @param error empty unless it threw
   */
  record Called(Work work, String fake, String method, List<String> args, String error, String callSite,
      Optional<Http> http) implements Event {
    /** The rest of a request to a service, and the status of its response. */
    public record Http(Map<String, String> headers, int status) {}

    /** Such as {@code Buckets.create}, or {@code POST api.example.test/buckets}. */
    public String name() {
      return http.isEmpty() ? fake + "." + method : method + " " + fake + args.getFirst().split("\\?", -1)[0];
    }
  }

  /**
   * The API server heard from a webhook, or gave up on it.
   *
   * @param server the process that was called, if the call got that far
   * @param revisions the writes that waited for it and have no event of their own
   */
  record Reviewed(WebhookCall call, Optional<Actor> server, WebhookOutcome outcome, List<Revision> revisions)
      implements
        Event {}

  /** A reply reached its sender. */
  record Replied(Work work, String uri) implements Event {}

  /** A watch event reached a controller. */
  record Delivered(Actor actor, WatchEvent event) implements Event {}

  /** A reconcile began. */
  record ReconcileStarted(Work work) implements Event {}

  /** A reconcile returned; {@code error} is empty unless it failed. */
  record ReconcileEnded(Work work, String error) implements Event {}

  /** A controller first looked at a cache in a stretch of work. */
  record CacheRead(Work work, Work.Read read) implements Event {}

  /** The changes to storage that this event made. */
  default List<Revision> revisions() {
    return List.of();
  }

  /** The stretch of a controller's work that it is part of. */
  default Optional<Work> within() {
    return Optional.ofNullable(switch (this) {
      case Served served -> served.work();
      case Called call -> call.work();
      case Replied reply -> reply.work();
      case ReconcileStarted start -> start.work();
      case ReconcileEnded end -> end.work();
      case CacheRead read -> read.work();
      case Reviewed _,Stepped _,Faulted _,Started _,Ended _,Deadlocked _,ThreadDied _,Raced _,Delivered _ -> null;
    });
  }

  /** The process that it happened in. */
  default Optional<Actor> by() {
    return switch (this) {
      case Started start -> Optional.of(start.actor());
      case Ended end -> Optional.of(end.actor());
      case Deadlocked deadlock -> Optional.of(deadlock.actor());
      case Raced race -> Optional.of(race.actor());
      case ThreadDied death -> Optional.of(death.actor());
      case Delivered delivery -> Optional.of(delivery.actor());
      case Reviewed review -> review.server();
      default -> within().map(Work::actor);
    };
  }
}
