package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;

/** Gives simulated selectors and TCP channels. Any other kind of channel fails by name. */
final class SimSelectorProvider extends SelectorProvider {
  static final SelectorProvider INSTANCE = new SimSelectorProvider();

  private SimSelectorProvider() {}

  @Override
  public AbstractSelector openSelector() {
    return new SimSelector(this);
  }

  @Override
  public ServerSocketChannel openServerSocketChannel() {
    return new SimServerChannel(this, new TcpSocket(ProcessSockets.current()));
  }

  @Override
  public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) throws IOException {
    requireInternet(family);
    return openServerSocketChannel();
  }

  @Override
  public SocketChannel openSocketChannel() {
    return new SimSocketChannel(this, new TcpSocket(ProcessSockets.current()));
  }

  @Override
  public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
    requireInternet(family);
    return openSocketChannel();
  }

  private static void requireInternet(ProtocolFamily family) throws IOException {
    if (family == StandardProtocolFamily.UNIX) {
      throw NetworkInterception.unsupported("a Unix domain socket");
    }
  }

  @Override
  public DatagramChannel openDatagramChannel() throws IOException {
    throw NetworkInterception.unsupported("a UDP socket");
  }

  @Override
  public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
    return openDatagramChannel();
  }

  @Override
  public Pipe openPipe() throws IOException {
    throw NetworkInterception.unsupported("a selectable pipe");
  }
}
