package dev.kubesim.controllers;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Lets checks see inside a controller: what its caches hold, and which reconcile sent which request. */
public interface ControllerObserver {
  ControllerObserver NONE = new ControllerObserver() {};

  default void informerStarted(Cache cache) {}

  /** A key leaves its queue, where it was one of {@code depth}. */
  default void dequeued(long waitedNanos, int depth) {}

  /**
   * A reconcile of {@code subject}, as the cache holds it, begins.
   *
   * @param connection what the reconcile would use if it were not observed
   */
  default Reconcile reconcileStarted(JsonObject subject, Connection connection) {
    return () -> connection;
  }

  /** One informer's store. */
  interface Cache {
    ResourceType type();

    /** The path and selectors that fill it, as a list request would give them. */
    String uri();

    /** The newest resourceVersion that it has taken in, or 0 before its first list. */
    long resourceVersion();

    List<JsonObject> objects();
  }

  /** One reconcile in progress. */
  interface Reconcile {
    /** Where this reconcile's requests must go. */
    Connection connection();

    /** It decides on what {@code cache} holds at this moment. */
    default void cacheRead(Cache cache) {}

    default void ended(boolean failed) {}
  }
}
