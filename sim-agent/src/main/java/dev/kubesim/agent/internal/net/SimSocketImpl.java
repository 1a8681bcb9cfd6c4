package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.ThreadHooks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import sun.net.PlatformSocketImpl;

/** What is behind a {@code Socket} or a {@code ServerSocket}. */
final class SimSocketImpl extends SocketImpl implements PlatformSocketImpl {
  private TcpSocket socket;
  private int timeoutMillis;

  SimSocketImpl(TcpSocket socket) {
    this.socket = socket;
  }

  @Override
  protected void create(boolean stream) {}

  @Override
  protected void bind(InetAddress host, int wanted) throws IOException {
    address = host;
    socket.bind(new InetSocketAddress(host, wanted));
  }

  @Override
  protected void listen(int backlog) {
    socket.listen();
  }

  @Override
  protected void accept(SocketImpl accepted) throws IOException {
    ((SimSocketImpl) accepted).socket = take();
  }

  /** Waits for the next connection to a listening socket. */
  TcpSocket take() throws IOException {
    await(socket::isAcceptable, timeoutMillis, "Accept");
    return Objects.requireNonNull(socket.accept());
  }

  @Override
  protected void connect(String host, int remotePort) throws IOException {
    connect(new InetSocketAddress(host, remotePort), 0);
  }

  @Override
  protected void connect(InetAddress host, int remotePort) throws IOException {
    connect(new InetSocketAddress(host, remotePort), 0);
  }

  @Override
  protected void connect(SocketAddress remote, int limitMillis) throws IOException {
    InetSocketAddress to = (InetSocketAddress) remote;
    if (to.isUnresolved()) {
      throw new UnknownHostException(to.getHostName());
    }
    try {
      socket.connect(to);
      await(socket::isConnectable, limitMillis, "Connect");
      socket.finishConnect();
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** As in the JDK, an interrupt ends the wait of a virtual thread only. */
  private void await(BooleanSupplier ready, int limitMillis, String what) throws IOException {
    TcpSocket.Wait wait = socket.await(ready, limitMillis, ThreadHooks.currentThread().isVirtual());
    if (wait == TcpSocket.Wait.TIMED_OUT) {
      throw new SocketTimeoutException(what + " timed out");
    }
    if (wait != TcpSocket.Wait.READY) {
      socket.close();
      throw new SocketException(wait == TcpSocket.Wait.CLOSED ? "Socket closed" : "Closed by interrupt");
    }
  }

  @Override
  protected InputStream getInputStream() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(into, offset, length);
        if (length == 0) {
          return 0;
        }
        await(socket::isReadable, timeoutMillis, "Read");
        return socket.read(buffer);
      }

      @Override
      public int available() throws IOException {
        return SimSocketImpl.this.available();
      }

      @Override
      public void close() {
        socket.close();
      }
    };
  }

  @Override
  protected OutputStream getOutputStream() {
    return new OutputStream() {
      @Override
      public void write(int one) throws IOException {
        write(new byte[]{(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] from, int offset, int length) throws IOException {
        for (ByteBuffer buffer = ByteBuffer.wrap(from, offset, length); buffer.hasRemaining();) {
          await(socket::isWritable, 0, "Write");
          socket.write(buffer);
        }
      }

      @Override
      public void close() {
        socket.close();
      }
    };
  }

  @Override
  protected int available() throws IOException {
    if (socket.isClosed()) {
      throw new SocketException("Socket closed");
    }
    return socket.available();
  }

  @Override
  protected void close() {
    socket.close();
  }

  @Override
  protected void shutdownInput() {
    socket.shutInput();
  }

  @Override
  protected void shutdownOutput() throws IOException {
    socket.shutOutput();
  }

  @Override
  protected void sendUrgentData(int data) throws IOException {
    throw NetworkInterception.unsupported("urgent data on a socket");
  }

  @Override
  protected @Nullable InetAddress getInetAddress() {
    InetSocketAddress remote = socket.remote();
    return remote == null ? address : remote.getAddress();
  }

  @Override
  protected int getPort() {
    InetSocketAddress remote = socket.remote();
    return remote == null ? 0 : remote.getPort();
  }

  @Override
  protected int getLocalPort() {
    InetSocketAddress local = socket.local();
    return local == null ? -1 : local.getPort();
  }

  @Override
  public void setOption(int option, Object value) throws SocketException {
    if (option == SO_TIMEOUT) {
      timeoutMillis = (Integer) value;
    } else {
      socket.options().set(option, value);
    }
  }

  @Override
  public Object getOption(int option) throws SocketException {
    return switch (option) {
      case SO_TIMEOUT -> timeoutMillis;
      case SO_BINDADDR -> Objects.requireNonNullElseGet(socket.local(), () -> new InetSocketAddress(0)).getAddress();
      default -> socket.options().get(option);
    };
  }

  @Override
  protected <T> void setOption(SocketOption<T> option, T value) {
    socket.options().set(option, value);
  }

  @Override
  protected <T> T getOption(SocketOption<T> option) {
    return socket.options().get(option);
  }

  @Override
  protected Set<SocketOption<?>> supportedOptions() {
    return Options.SUPPORTED;
  }
}
