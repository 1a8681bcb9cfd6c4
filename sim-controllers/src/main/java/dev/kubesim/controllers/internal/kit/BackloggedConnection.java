package dev.kubesim.controllers.internal.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.runtime.Cancellable;

/** The connection of a controller whose Events may wait in its server's backlog. */
public record BackloggedConnection(Connection connection, EventBacklog backlog) implements Connection {
  @Override
  public Cancellable send(ApiRequest request, Receiver receiver) {
    return connection.send(request, receiver);
  }
}
