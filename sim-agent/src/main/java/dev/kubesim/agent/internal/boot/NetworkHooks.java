package dev.kubesim.agent.internal.boot;

import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;

/** Sockets and names. */
public abstract class NetworkHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static NetworkHooks installed;

  public abstract SocketImpl serverSocket();

  public abstract SelectorProvider selectorProvider();

  public abstract InetAddress localHost() throws UnknownHostException;

  public abstract InetAddress[] lookUp(String host) throws UnknownHostException;

  public abstract void refuseConnection(InetAddress address, int port) throws IOException;

  public abstract void refuse(String what) throws IOException;
}
