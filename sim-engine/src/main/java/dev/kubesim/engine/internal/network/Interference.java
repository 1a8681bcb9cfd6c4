package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.trace.Actor;
import java.time.Duration;

/** The points at which faults can strike a controller under test. Traffic about Leases and Events passes them by. */
public interface Interference {
  /** A request is about to land. Gives false if it vanishes instead. */
  boolean beforeRequest(Actor actor, RequestTarget target);

  void beforeReply(Actor actor);

  void afterReply(Actor actor);

  /** How much longer than usual this event takes. */
  Duration delayOf(Actor actor, WatchEvent event);
}
