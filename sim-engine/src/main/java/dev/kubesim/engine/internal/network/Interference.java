package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.trace.Actor;
import java.time.Duration;

/** The points at which faults can strike a controller under test. Traffic about Leases and Events passes most by. */
public interface Interference {
  /** A request is about to land. */
  Fate fateOf(Actor actor, ApiRequest request, RequestTarget target);

  /** A request has found the API server away. */
  void turnedAway(Actor actor, RequestTarget target);

  /** A call of a fake is about to land. */
  CallFate fateOfCall(Actor actor, String call);

  /** A request about a Lease is about to land. If this says so, it lands only when {@code landing} is run. */
  boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing);

  void beforeReply(Actor actor);

  void afterReply(Actor actor);

  /** A change is about to be sent down a watch. */
  Passage passageOf(Actor actor, WatchEvent event);

  /** What becomes of a request. */
  sealed interface Fate {
    /** It lands, perhaps changed into one that a lagging server would have answered alike. */
    record Lands(ApiRequest request) implements Fate {}

    /** It never lands, and nothing says so. */
    record Vanishes() implements Fate {}

    /** It has no effect, and is answered with an error after a delay. */
    record Refused(ApiResponse error, Duration delay) implements Fate {}

    /** It takes effect, but the connection breaks before the reply. */
    record LosesReply() implements Fate {}

    /** It takes effect, but its reply is late. */
    record AnswersLate(Duration delay) implements Fate {}

    /** It lands only after a delay. */
    record Lingers(Duration delay) implements Fate {}
  }

  /** What becomes of a watch at one of its events. */
  record Passage(Duration delay, Ending ending) {
    public static final Passage USUAL = new Passage(Duration.ZERO, Ending.NONE);

    /** Both at once: the longer delay, and the other's ending if it has one. */
    public Passage and(Passage other) {
      return new Passage(other.delay.compareTo(delay) > 0 ? other.delay : delay,
          other.ending == Ending.NONE ? ending : other.ending);
    }
  }

  /** How a watch ends, after the delay, without the event or any later one. */
  enum Ending {
    NONE, CUT, CLOSED,
    /** Closed, and the server has by then forgotten the history that the client would resume from. */
    EXPIRED,
    /** As expired, but the client is never told why its watches close. */
    EXPIRED_SILENTLY
  }

  /** What becomes of a call of a fake, and how much later than usual its caller hears. */
  record CallFate(CallOutcome outcome, Duration delay) {
    public static final CallFate USUAL = new CallFate(CallOutcome.ANSWERED, Duration.ZERO);
  }

  /** Whether a call has its effect, and what its caller is told. */
  enum CallOutcome {
    ANSWERED, FAILS_BEFORE, FAILS_AFTER, VANISHES
  }
}
