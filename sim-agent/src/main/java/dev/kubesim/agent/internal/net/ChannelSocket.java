package dev.kubesim.agent.internal.net;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketException;
import java.nio.channels.Channels;
import java.nio.channels.IllegalBlockingModeException;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** What {@link SocketChannel#socket} gives. It overrides all that reads the state which a {@code Socket} keeps. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // One simulated thread runs at a time.
final class ChannelSocket extends Socket {
  private final SimSocketChannel channel;
  private final SimSocketImpl blocking;

  ChannelSocket(SimSocketChannel channel, SimSocketImpl blocking) throws SocketException {
    super(blocking);
    this.channel = channel;
    this.blocking = blocking;
  }

  @Override
  public SocketChannel getChannel() {
    return channel;
  }

  @Override
  public void bind(@Nullable SocketAddress local) throws IOException {
    channel.bind(local);
  }

  @Override
  public void connect(SocketAddress remote, int timeoutMillis) throws IOException {
    requireUsable();
    try {
      blocking.connect(remote, timeoutMillis);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private void requireUsable() throws SocketException {
    if (isClosed()) {
      throw new SocketException("Socket is closed");
    }
    if (!channel.isBlocking()) {
      throw new IllegalBlockingModeException();
    }
  }

  @Override
  public InputStream getInputStream() throws IOException {
    requireUsable();
    return new FilterInputStream(blocking.getInputStream()) {
      @Override
      public void close() throws IOException {
        channel.close();
      }
    };
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    requireUsable();
    return Channels.newOutputStream(channel);
  }

  @Override
  public @Nullable InetAddress getInetAddress() {
    return isConnected() ? blocking.getInetAddress() : null;
  }

  @Override
  public int getPort() {
    return isConnected() ? blocking.getPort() : 0;
  }

  @Override
  public int getLocalPort() {
    return blocking.getLocalPort();
  }

  @Override
  public @Nullable SocketAddress getLocalSocketAddress() {
    return channel.tcp().local();
  }

  @Override
  public @Nullable SocketAddress getRemoteSocketAddress() {
    return isConnected() ? channel.tcp().remote() : null;
  }

  @Override
  public void shutdownInput() throws IOException {
    channel.shutdownInput();
  }

  @Override
  public void shutdownOutput() throws IOException {
    channel.shutdownOutput();
  }

  @Override
  public boolean isInputShutdown() {
    return channel.tcp().isInputShut();
  }

  @Override
  public boolean isOutputShutdown() {
    return channel.tcp().isOutputShut();
  }

  @Override
  public boolean isBound() {
    return channel.tcp().local() != null;
  }

  @Override
  public boolean isConnected() {
    return channel.tcp().isConnected();
  }

  @Override
  public boolean isClosed() {
    return !channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
