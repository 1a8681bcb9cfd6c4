package dev.kubesim.http.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.WallPacedLoop;
import java.util.concurrent.RejectedExecutionException;

/** Carries requests from Jetty's threads to the server's one thread. */
public record Gateway(WallPacedLoop loop, Connection server) {
  /** Waits until the server has answered the request, or accepted it as a watch. The receiver is called on the loop. */
  Cancellable send(ApiRequest request, Receiver receiver) {
    Cancellable pending = loop.call(() -> server.send(request, receiver));
    return () -> {
      try {
        loop.execute(pending::cancel);
      } catch (RejectedExecutionException stopped) {
        // With the loop gone, no watch is left to cancel.
      }
    };
  }
}
