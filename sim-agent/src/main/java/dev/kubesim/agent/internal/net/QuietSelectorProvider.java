package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.NetworkHooks;
import java.io.IOException;
import java.net.ProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;

/** Gives quiet selectors and server channels. Client channels are the JDK's, and fail by name when they connect. */
public final class QuietSelectorProvider extends SelectorProvider {
  /** Found during class initialisation, when the hook that leads here is off. */
  private static final SelectorProvider REAL = SelectorProvider.provider();

  public static final SelectorProvider INSTANCE = new QuietSelectorProvider();

  private QuietSelectorProvider() {}

  @Override
  public AbstractSelector openSelector() {
    return new QuietSelector(this);
  }

  @Override
  public ServerSocketChannel openServerSocketChannel() {
    return new QuietServerChannel(this);
  }

  @Override
  public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) {
    return openServerSocketChannel();
  }

  @Override
  public SocketChannel openSocketChannel() throws IOException {
    return REAL.openSocketChannel();
  }

  @Override
  public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
    return REAL.openSocketChannel(family);
  }

  @Override
  public DatagramChannel openDatagramChannel() throws IOException {
    return REAL.openDatagramChannel();
  }

  @Override
  public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
    return REAL.openDatagramChannel(family);
  }

  @Override
  public Pipe openPipe() throws IOException {
    NetworkHooks.installed.refuse("a selectable pipe");
    throw new AssertionError("refuse always throws");
  }
}
