package dev.kubesim.agent.internal;

import java.security.cert.X509Certificate;
import java.util.function.Consumer;

/** Everything that a process can reach beyond its own ports. */
public interface Outside {
  /**
   * Says where a connection leads. It is called on the thread that connects, and must not block.
   *
   * @param host the name that was looked up, in lower case, or else an IP address
   */
  Route route(String host, int port);

  /** The certificate authority that the process trusts, in place of those that come with the JDK. */
  X509Certificate authority();

  /** Where a connection leads. */
  sealed interface Route {
    /** To code on the event loop, which is handed its end there. */
    record Served(Consumer<ByteStream> server) implements Route {}

    /** To a port of another process. */
    record Forwarded(SimProcess process, int port) implements Route {}

    /** To a host where nothing listens. */
    record Refused() implements Route {}

    /** Nowhere: no answer ever comes. */
    record Dropped() implements Route {}

    /** To a host that is not simulated, which the process's listener is told. */
    record Unknown() implements Route {}
  }
}
