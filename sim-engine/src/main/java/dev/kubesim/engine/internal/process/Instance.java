package dev.kubesim.engine.internal.process;

import dev.kubesim.engine.internal.trace.Actor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One life of a controller process. */
public interface Instance {
  Actor actor();

  /** From now on nothing gets through to it or from it, and nothing says so. */
  void cutOff();

  boolean isCutOff();

  List<ObservedInformer> informers();

  Optional<String> deadlock();

  default List<LostEvent> lostEvents() {
    return List.of();
  }

  /** Queues every object that it has reconciled, if its library has a way to. */
  default void reconcileAgain() {}

  /** Ends it at once. Requests that it has sent still land. */
  void kill();

  /** Sends it SIGTERM, and says whether it will exit by itself. If not, there is nothing that it would do first. */
  boolean terminate(Duration grace);

  /** Freezes or thaws it. Time goes on, and what is sent to it waits. */
  void setPaused(boolean paused);

  /** Sets how far its time of day is from the cluster's. */
  void skewClock(Duration skew);
}
