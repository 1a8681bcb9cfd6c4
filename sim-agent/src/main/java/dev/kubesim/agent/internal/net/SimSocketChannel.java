package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketOption;
import java.nio.ByteBuffer;
import java.nio.channels.AlreadyConnectedException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ConnectionPendingException;
import java.nio.channels.NoConnectionPendingException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A connection as an NIO channel. */
final class SimSocketChannel extends SocketChannel implements SimChannel {
  private final TcpSocket tcp;
  private @Nullable Socket adaptor;
  private boolean pending;

  SimSocketChannel(SelectorProvider provider, TcpSocket tcp) {
    super(provider);
    this.tcp = tcp;
  }

  @Override
  public TcpSocket tcp() {
    return tcp;
  }

  @Override
  public int readyOps() {
    if (pending) {
      return tcp.isConnectable() ? SelectionKey.OP_CONNECT : 0;
    }
    return (tcp.isReadable() ? SelectionKey.OP_READ : 0) | (tcp.isWritable() ? SelectionKey.OP_WRITE : 0);
  }

  @Override
  public SocketChannel bind(@Nullable SocketAddress local) throws IOException {
    bindTo(local);
    return this;
  }

  @Override
  public boolean connect(SocketAddress remote) throws IOException {
    InetSocketAddress to = SimChannel.resolved(remote);
    requireOpen();
    if (pending) {
      throw new ConnectionPendingException();
    }
    if (tcp.isConnected()) {
      throw new AlreadyConnectedException();
    }
    pending = true;
    try {
      tcp.connect(to);
    } catch (IOException e) {
      close();
      throw e;
    }
    // On Linux a connection is never made at once, and some libraries count on that.
    return isBlocking() && finishConnect();
  }

  @Override
  public boolean finishConnect() throws IOException {
    requireOpen();
    if (!pending && !tcp.isConnected()) {
      throw new NoConnectionPendingException();
    }
    await(tcp::isConnectable);
    try {
      pending = !tcp.finishConnect();
    } catch (ConnectException e) {
      close();
      throw e;
    }
    return !pending;
  }

  @Override
  public boolean isConnected() {
    return isOpen() && tcp.isConnected() && !pending;
  }

  @Override
  public boolean isConnectionPending() {
    return isOpen() && pending;
  }

  private void requireConnected() throws ClosedChannelException {
    requireOpen();
    if (!isConnected()) {
      throw new NotYetConnectedException();
    }
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    return (int) read(new ByteBuffer[]{into}, 0, 1);
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    requireConnected();
    long total = 0;
    for (int i = offset; i < offset + length && (total == 0 || tcp.available() > 0); i++) {
      if (into[i].hasRemaining()) {
        await(tcp::isReadable);
        total += tcp.read(into[i]);
      }
    }
    return total;
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    return (int) write(new ByteBuffer[]{from}, 0, 1);
  }

  @Override
  public long write(ByteBuffer[] from, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, from.length);
    requireConnected();
    if (tcp.isOutputShut()) {
      throw new ClosedChannelException();
    }
    long total = 0;
    for (int i = offset; i < offset + length; i++) {
      while (from[i].hasRemaining() && (isBlocking() || tcp.isWritable())) {
        await(tcp::isWritable);
        total += tcp.write(from[i]);
      }
    }
    return total;
  }

  @Override
  public SocketChannel shutdownInput() throws IOException {
    requireConnected();
    tcp.shutInput();
    return this;
  }

  @Override
  public SocketChannel shutdownOutput() throws IOException {
    requireConnected();
    tcp.shutOutput();
    return this;
  }

  @Override
  public @Nullable SocketAddress getLocalAddress() throws IOException {
    requireOpen();
    return tcp.local();
  }

  @Override
  public @Nullable SocketAddress getRemoteAddress() throws IOException {
    requireOpen();
    return tcp.remote();
  }

  @Override
  public <T> SocketChannel setOption(SocketOption<T> name, T value) throws IOException {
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
  public Socket socket() {
    if (adaptor == null) {
      try {
        adaptor = new ChannelSocket(this, new SimSocketImpl(tcp));
      } catch (SocketException e) {
        throw new UncheckedIOException(e);
      }
    }
    return adaptor;
  }

  @Override
  protected void implCloseSelectableChannel() {
    tcp.close();
  }

  @Override
  protected void implConfigureBlocking(boolean block) {}
}
