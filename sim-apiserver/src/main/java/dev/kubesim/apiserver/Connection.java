package dev.kubesim.apiserver;

import dev.kubesim.runtime.Cancellable;

/** A client's way to an API server. Every client goes through one, so that a network can be put in between. */
@FunctionalInterface
public interface Connection {
  /** Sends a request. Cancelling stops further calls to the receiver and ends a watch; it undoes nothing. */
  Cancellable send(ApiRequest request, Receiver receiver);
}
