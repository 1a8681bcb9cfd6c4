package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.nio.channels.IllegalBlockingModeException;
import java.nio.channels.NotYetBoundException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A listening socket as an NIO channel. */
final class SimServerChannel extends ServerSocketChannel implements SimChannel {
  private final TcpSocket tcp;
  private final ServerSocket adaptor;

  SimServerChannel(SelectorProvider provider, TcpSocket tcp) {
    super(provider);
    this.tcp = tcp;
    this.adaptor = new Adaptor(new SimSocketImpl(tcp));
  }

  @Override
  public TcpSocket tcp() {
    return tcp;
  }

  @Override
  public int readyOps() {
    return tcp.isAcceptable() ? SelectionKey.OP_ACCEPT : 0;
  }

  @Override
  public ServerSocketChannel bind(@Nullable SocketAddress local, int backlog) throws IOException {
    bindTo(local);
    tcp.listen();
    return this;
  }

  @Override
  public @Nullable SocketChannel accept() throws IOException {
    requireOpen();
    if (!tcp.isListening()) {
      throw new NotYetBoundException();
    }
    await(tcp::isAcceptable);
    TcpSocket accepted = tcp.accept();
    return accepted == null ? null : new SimSocketChannel(provider(), accepted);
  }

  @Override
  public @Nullable SocketAddress getLocalAddress() throws IOException {
    requireOpen();
    return tcp.local();
  }

  @Override
  public <T> ServerSocketChannel setOption(SocketOption<T> name, T value) throws IOException {
    requireOpen();
    tcp.options().set(name, value);
    return this;
  }

  @Override
  public <T> T getOption(SocketOption<T> name) throws IOException {
    requireOpen();
    return tcp.options().get(name);
  }

  @Override
  public Set<SocketOption<?>> supportedOptions() {
    return Options.SUPPORTED;
  }

  @Override
  public ServerSocket socket() {
    return adaptor;
  }

  @Override
  protected void implCloseSelectableChannel() {
    tcp.close();
  }

  @Override
  protected void implConfigureBlocking(boolean block) {}

  private final class Adaptor extends ServerSocket {
    private final SimSocketImpl blocking;

    Adaptor(SimSocketImpl blocking) {
      super(blocking);
      this.blocking = blocking;
    }

    @Override
    public ServerSocketChannel getChannel() {
      return SimServerChannel.this;
    }

    @Override
    public void bind(@Nullable SocketAddress local, int backlog) throws IOException {
      SimServerChannel.this.bind(local, backlog);
    }

    @Override
    public Socket accept() throws IOException {
      if (!isBlocking() && !tcp.isAcceptable()) {
        throw new IllegalBlockingModeException();
      }
      return new SimSocketChannel(provider(), blocking.take()).socket();
    }

    @Override
    public @Nullable InetAddress getInetAddress() {
      InetSocketAddress local = tcp.local();
      return local == null ? null : local.getAddress();
    }

    @Override
    public int getLocalPort() {
      return blocking.getLocalPort();
    }

    @Override
    public boolean isBound() {
      return tcp.local() != null;
    }

    @Override
    public boolean isClosed() {
      return !isOpen();
    }

    @Override
    public void close() throws IOException {
      SimServerChannel.this.close();
    }
  }
}
