/** TCP sockets as byte pipes on the event loop. Blocking sockets and NIO channels share one {@code TcpSocket}. */
@NullMarked
package dev.kubesim.agent.internal.net;

import org.jspecify.annotations.NullMarked;
