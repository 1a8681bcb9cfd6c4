package dev.kubesim.agent.internal.net;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.runtime.EventLoop;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One end of a connection. A socket reads what has arrived; code on the event loop has it handed to a listener. */
final class StreamEnd implements ByteStream {
  /** How much a writer may be ahead of its reader before it has to wait. */
  private static final int WINDOW = 4 << 20;

  private final EventLoop loop;
  private final long latencyNanos;
  private final Deque<ByteBuffer> inbox = new ArrayDeque<>();
  private StreamEnd peer = this;
  private Runnable onChange = () -> {};
  private @Nullable Listener listener;
  private int buffered;
  /** Counts what is on its way here, as well as what is buffered. */
  private long unread;
  private int lastWriter;
  private boolean ended;
  private boolean broken;
  private boolean outputShut;
  private boolean closed;

  private StreamEnd(EventLoop loop, long latencyNanos) {
    this.loop = loop;
    this.latencyNanos = latencyNanos;
  }

  /** One end of a new connection, whose other end is its {@link #peer}. */
  static StreamEnd connect(EventLoop loop, long latencyNanos) {
    StreamEnd near = new StreamEnd(loop, latencyNanos);
    near.peer = new StreamEnd(loop, latencyNanos);
    near.peer.peer = near;
    return near;
  }

  StreamEnd peer() {
    return peer;
  }

  void onChange(Runnable action) {
    onChange = action;
  }

  @Override
  public void listen(Listener given) {
    listener = given;
  }

  @Override
  public int lastWriter() {
    return lastWriter;
  }

  @Override
  public void write(byte[] bytes) {
    if (!outputShut && !broken && bytes.length > 0) {
      int writer = Hooks.inside() ? SimProcess.currentThreadNumber() : 0;
      peer.unread += bytes.length;
      loop.scheduleNanos(latencyNanos, () -> peer.arrive(bytes, writer));
    }
  }

  private void arrive(byte[] bytes, int writer) {
    lastWriter = writer;
    if (closed) {
      loop.scheduleNanos(latencyNanos, () -> peer.end(false));
    } else if (listener != null) {
      consumed(bytes.length);
      listener.received(bytes);
    } else {
      inbox.add(ByteBuffer.wrap(bytes));
      buffered += bytes.length;
      onChange.run();
    }
  }

  private void consumed(int count) {
    boolean wasFull = peer.room() == 0;
    unread -= count;
    if (wasFull) {
      peer.onChange.run();
    }
  }

  private void end(boolean cleanly) {
    boolean isNews = !ended && !broken;
    ended |= cleanly && !broken;
    broken |= !cleanly;
    if (closed) {
      return;
    }
    if (listener == null) {
      onChange.run();
    } else if (isNews) {
      listener.ended(cleanly);
    }
  }

  /** Moves what has arrived into {@code into}, and gives how much: 0 if nothing has yet, and -1 at the end. */
  int read(ByteBuffer into) throws SocketException {
    if (buffered == 0 && broken && !ended) {
      throw new SocketException("Connection reset");
    }
    int count = 0;
    while (into.hasRemaining() && !inbox.isEmpty()) {
      ByteBuffer first = inbox.getFirst();
      int length = Math.min(first.remaining(), into.remaining());
      into.put(first.slice(first.position(), length));
      if (!first.position(first.position() + length).hasRemaining()) {
        inbox.removeFirst();
      }
      count += length;
    }
    buffered -= count;
    if (count > 0) {
      consumed(count);
    }
    return count == 0 && buffered == 0 && ended ? -1 : count;
  }

  int available() {
    return buffered;
  }

  int room() {
    return (int) Math.max(0, WINDOW - peer.unread);
  }

  boolean isReadable() {
    return buffered > 0 || ended || broken;
  }

  boolean isWritable() {
    return room() > 0 || cannotWrite();
  }

  boolean cannotWrite() {
    return broken || outputShut;
  }

  boolean isOutputShut() {
    return outputShut;
  }

  void shutOutput() {
    if (!outputShut) {
      outputShut = true;
      loop.scheduleNanos(latencyNanos, () -> peer.end(true));
    }
  }

  @Override
  public void close() {
    // As in TCP, a close that throws away unread bytes is a reset.
    if (buffered > 0) {
      reset();
    } else {
      shutOutput();
      closed = true;
    }
  }

  @Override
  public void reset() {
    if (!closed) {
      closed = true;
      outputShut = true;
      inbox.clear();
      loop.scheduleNanos(latencyNanos, () -> peer.end(false));
    }
  }
}
