package dev.kubesim.engine.internal.network;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.trace.Work;

/** What answers the requests that an API server passes on to a node, such as {@code exec}. */
@FunctionalInterface
public interface Kubelets {
  /** With none, the server says that such a request is not simulated. */
  Kubelets NONE = (server, _, _, _) -> server;

  /** Where a request for {@code target} goes: to {@code server} itself, unless a kubelet has a part in it. */
  Connection behind(Connection server, RequestTarget target, Work work, String callSite);
}
