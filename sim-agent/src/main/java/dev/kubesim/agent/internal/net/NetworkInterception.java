package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import dev.kubesim.agent.internal.run.ProcessContext;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketImpl;
import java.net.UnknownHostException;
import java.nio.channels.spi.SelectorProvider;

/** Answers {@link NetworkHooks} from the running thread's process. */
public final class NetworkInterception extends NetworkHooks {
  private static final byte[] LOOPBACK = {127, 0, 0, 1};
  /** From the range set aside for documentation. Every name resolves to it, so that connecting can fail by name. */
  private static final byte[] NOWHERE = {(byte) 192, 0, 2, 1};

  @Override
  public SocketImpl serverSocket() {
    return new QuietServerSocket();
  }

  @Override
  public SelectorProvider selectorProvider() {
    return QuietSelectorProvider.INSTANCE;
  }

  @Override
  public InetAddress localHost() throws UnknownHostException {
    return InetAddress.getByAddress(ProcessContext.current().name(), LOOPBACK);
  }

  @Override
  public InetAddress[] lookUp(String host) throws UnknownHostException {
    boolean local = host.equalsIgnoreCase("localhost") || host.equals(ProcessContext.current().name());
    return new InetAddress[]{InetAddress.getByAddress(host, local ? LOOPBACK : NOWHERE)};
  }

  @Override
  public void refuseConnection(InetAddress address, int port) throws IOException {
    refuse("a connection to " + address.getHostName() + ":" + port);
  }

  @Override
  public void refuse(String what) throws IOException {
    ProcessContext.current().unsupported(what);
    throw new ConnectException(what + " is not simulated");
  }
}
