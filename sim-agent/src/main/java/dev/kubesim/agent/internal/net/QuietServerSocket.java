package dev.kubesim.agent.internal.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketImpl;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What is behind a {@code ServerSocket}: any port can be bound, and {@code accept} waits until it is closed. */
public final class QuietServerSocket extends SocketImpl {
  private static final int EPHEMERAL_PORT = 49152;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Map<Object, Object> options = new HashMap<>();

  @Override
  protected void create(boolean stream) {}

  @Override
  protected void bind(InetAddress host, int requestedPort) {
    address = host;
    localport = requestedPort == 0 ? EPHEMERAL_PORT : requestedPort;
  }

  @Override
  protected void listen(int backlog) {}

  @Override
  protected void accept(SocketImpl accepted) throws IOException {
    int timeoutMillis = getOption(SO_TIMEOUT) instanceof Integer millis ? millis : 0;
    try {
      if (!closed.await(timeoutMillis > 0 ? timeoutMillis : Long.MAX_VALUE, TimeUnit.MILLISECONDS)) {
        throw new SocketTimeoutException("Accept timed out");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new SocketException("Socket closed");
  }

  @Override
  protected void close() {
    closed.countDown();
  }

  @Override
  public void setOption(int option, Object value) {
    options.put(option, value);
  }

  @Override
  public Object getOption(int option) {
    return options.getOrDefault(option, option == SO_REUSEADDR ? (Object) true : (Object) 0);
  }

  @Override
  protected <T> void setOption(SocketOption<T> option, T value) {
    options.put(option.name(), value);
  }

  @Override
  protected <T> @Nullable T getOption(SocketOption<T> option) {
    return option.type().cast(options.get(option.name()));
  }

  @Override
  protected void connect(String host, int remotePort) throws IOException {
    throw onlyListens();
  }

  @Override
  protected void connect(InetAddress host, int remotePort) throws IOException {
    throw onlyListens();
  }

  @Override
  protected void connect(SocketAddress remote, int timeout) throws IOException {
    throw onlyListens();
  }

  @Override
  protected InputStream getInputStream() throws IOException {
    throw onlyListens();
  }

  @Override
  protected OutputStream getOutputStream() throws IOException {
    throw onlyListens();
  }

  @Override
  protected int available() throws IOException {
    throw onlyListens();
  }

  @Override
  protected void sendUrgentData(int data) throws IOException {
    throw onlyListens();
  }

  private static SocketException onlyListens() {
    return new SocketException("a server socket only listens");
  }
}
