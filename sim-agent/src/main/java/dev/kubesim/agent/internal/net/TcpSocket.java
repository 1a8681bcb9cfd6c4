package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.TimeHooks;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What the kernel would keep for one socket. Only {@link #await} blocks. */
final class TcpSocket {
  private final ProcessSockets host;
  private final Options options = new Options();
  private final List<Thread> waiters = new ArrayList<>();
  private final List<Runnable> watchers = new ArrayList<>();
  private @Nullable InetSocketAddress local;
  private @Nullable InetSocketAddress remote;
  private @Nullable StreamEnd end;
  private @Nullable Deque<TcpSocket> backlog;
  private @Nullable String connectFailure;
  private boolean inputShut;
  private boolean closed;

  TcpSocket(ProcessSockets host) {
    this.host = host;
  }

  Options options() {
    return options;
  }

  boolean sharesPort() {
    return options.get(StandardSocketOptions.SO_REUSEPORT);
  }

  @Nullable
  InetSocketAddress local() {
    return local;
  }

  @Nullable
  InetSocketAddress remote() {
    return remote;
  }

  /** Binds to {@code wanted}, or to any free port if that is null, and gives the port. */
  int bind(@Nullable InetSocketAddress wanted) throws BindException {
    local = host.bind(this, wanted == null ? new InetSocketAddress(InetAddress.ofLiteral("0.0.0.0"), 0) : wanted);
    return local.getPort();
  }

  void listen() {
    backlog = new ArrayDeque<>();
    host.listening(Objects.requireNonNull(local).getPort());
  }

  boolean isListening() {
    return backlog != null;
  }

  void offer(TcpSocket accepted) {
    Objects.requireNonNull(backlog).add(accepted);
    changed();
  }

  boolean isAcceptable() {
    return backlog != null && !backlog.isEmpty();
  }

  @Nullable
  TcpSocket accept() {
    return backlog == null ? null : backlog.poll();
  }

  void connect(InetSocketAddress to) throws IOException {
    remote = to;
    host.connect(this, local == null ? bind(null) : local.getPort(), to);
  }

  void established(InetSocketAddress from, InetSocketAddress to, StreamEnd given) {
    local = from;
    remote = to;
    end = given;
    given.onChange(this::changed);
  }

  void failed(String why) {
    connectFailure = why;
    changed();
  }

  boolean isConnected() {
    return end != null;
  }

  /** Whether an attempt to connect has ended, either way. */
  boolean isConnectable() {
    return end != null || connectFailure != null;
  }

  /** Says whether the socket is connected, and throws if it never will be. */
  boolean finishConnect() throws ConnectException {
    if (connectFailure != null) {
      throw new ConnectException(connectFailure);
    }
    return end != null;
  }

  boolean isReadable() {
    return end != null && (inputShut || end.isReadable());
  }

  boolean isWritable() {
    return end != null && end.isWritable();
  }

  int available() {
    return end == null || inputShut ? 0 : end.available();
  }

  /** Gives 0 if nothing has arrived, and -1 at the end. */
  int read(ByteBuffer into) throws SocketException {
    return inputShut ? -1 : connected().read(into);
  }

  /** Sends as much as there is room for. */
  int write(ByteBuffer from) throws SocketException {
    StreamEnd stream = connected();
    if (stream.cannotWrite()) {
      throw new SocketException("Broken pipe");
    }
    byte[] bytes = new byte[Math.min(from.remaining(), stream.room())];
    from.get(bytes);
    stream.write(bytes);
    return bytes.length;
  }

  private StreamEnd connected() throws SocketException {
    if (end == null) {
      throw new SocketException("Not connected");
    }
    return end;
  }

  void shutInput() {
    inputShut = true;
    changed();
  }

  void shutOutput() throws SocketException {
    connected().shutOutput();
    changed();
  }

  boolean isInputShut() {
    return inputShut;
  }

  boolean isOutputShut() {
    return end != null && end.isOutputShut();
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    if (closed) {
      return;
    }
    closed = true;
    host.closed(this);
    if (end != null && options.get(StandardSocketOptions.SO_LINGER) == 0) {
      end.reset();
    } else if (end != null) {
      end.close();
    }
    for (TcpSocket waiting = accept(); waiting != null; waiting = accept()) {
      waiting.options.set(StandardSocketOptions.SO_LINGER, 0);
      waiting.close();
    }
    changed();
  }

  /** What to run whenever the socket may have become ready. */
  List<Runnable> watchers() {
    return watchers;
  }

  private void changed() {
    waiters.forEach(LockSupport::unpark);
    watchers.forEach(Runnable::run);
  }

  /** How a wait ended. */
  enum Wait {
    READY, CLOSED, TIMED_OUT, INTERRUPTED
  }

  /** Blocks until {@code ready}, for at most {@code timeoutMillis} unless that is 0. The interrupt status is kept. */
  Wait await(BooleanSupplier ready, long timeoutMillis, boolean interruptible) {
    // The JDK's own loops over a socket are not counted, so a loop that never has to wait is counted here.
    Hooks.loop();
    Thread thread = Thread.currentThread();
    long startNanos = TimeHooks.nanoTime();
    boolean interrupted = false;
    waiters.add(thread);
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        long leftNanos = TimeUnit.MILLISECONDS.toNanos(timeoutMillis) - (TimeHooks.nanoTime() - startNanos);
        if (closed) {
          return Wait.CLOSED;
        } else if (interrupted && interruptible) {
          return Wait.INTERRUPTED;
        } else if (ready.getAsBoolean()) {
          return Wait.READY;
        } else if (timeoutMillis == 0) {
          LockSupport.park(this);
        } else if (leftNanos <= 0) {
          return Wait.TIMED_OUT;
        } else {
          LockSupport.parkNanos(this, leftNanos);
        }
      }
    } finally {
      waiters.remove(thread);
      if (interrupted) {
        thread.interrupt();
      }
    }
  }
}
