package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.runtime.EventLoop;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a connection on an event loop, which delivers what is written in pieces of a given size. */
final class Pipe implements ByteStream {
  final ByteArrayOutputStream written = new ByteArrayOutputStream();
  Pipe peer = this;
  private final EventLoop loop;
  private final int piece;
  private @Nullable Listener listener;
  private boolean closed;

  private Pipe(EventLoop loop, int piece) {
    this.loop = loop;
    this.piece = piece;
  }

  static Pipe connect(EventLoop loop, int piece) {
    Pipe near = new Pipe(loop, piece);
    near.peer = new Pipe(loop, piece);
    near.peer.peer = near;
    return near;
  }

  boolean isClosed() {
    return closed;
  }

  String text() {
    return written.toString(StandardCharsets.ISO_8859_1);
  }

  @Override
  public void listen(Listener given) {
    listener = given;
  }

  @Override
  public void write(byte[] bytes) {
    for (int i = 0; i < bytes.length && !closed; i += piece) {
      byte[] part = Arrays.copyOfRange(bytes, i, Math.min(bytes.length, i + piece));
      written.writeBytes(part);
      tell(other -> other.received(part));
    }
  }

  private void tell(Consumer<Listener> news) {
    loop.schedule(Duration.ZERO, () -> {
      if (peer.listener != null && !peer.closed) {
        news.accept(peer.listener);
      }
    });
  }

  @Override
  public void close() {
    end(true);
  }

  @Override
  public void reset() {
    end(false);
  }

  private void end(boolean cleanly) {
    if (!closed) {
      closed = true;
      tell(other -> other.ended(cleanly));
    }
  }

  @Override
  public int lastWriter() {
    return 0;
  }
}
