package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A channel over a {@link QuietServerSocket}. */
final class QuietServerChannel extends ServerSocketChannel {
  private final ServerSocket socket = new ServerSocket(new QuietServerSocket()) {};

  QuietServerChannel(SelectorProvider provider) {
    super(provider);
  }

  @Override
  public ServerSocketChannel bind(SocketAddress local, int backlog) throws IOException {
    socket.bind(local, backlog);
    return this;
  }

  @Override
  public <T> ServerSocketChannel setOption(SocketOption<T> name, T value) throws IOException {
    socket.setOption(name, value);
    return this;
  }

  @Override
  public <T> T getOption(SocketOption<T> name) throws IOException {
    return socket.getOption(name);
  }

  @Override
  public Set<SocketOption<?>> supportedOptions() {
    return Set.of(StandardSocketOptions.SO_RCVBUF, StandardSocketOptions.SO_REUSEADDR,
        StandardSocketOptions.SO_REUSEPORT);
  }

  @Override
  public ServerSocket socket() {
    return socket;
  }

  @Override
  public @Nullable SocketChannel accept() throws IOException {
    try {
      return isBlocking() ? socket.accept().getChannel() : null;
    } catch (SocketException e) {
      throw (IOException) new AsynchronousCloseException().initCause(e);
    }
  }

  @Override
  public SocketAddress getLocalAddress() {
    return socket.getLocalSocketAddress();
  }

  @Override
  protected void implCloseSelectableChannel() throws IOException {
    socket.close();
  }

  @Override
  protected void implConfigureBlocking(boolean block) {}
}
