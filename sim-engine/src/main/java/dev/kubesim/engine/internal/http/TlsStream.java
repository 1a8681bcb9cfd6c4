package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.ByteStream;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The plain text of a TLS connection. What is written before the handshake has ended waits for it. */
final class TlsStream implements ByteStream, ByteStream.Listener {
  private final ByteStream transport;
  private final SSLEngine engine;
  private final Consumer<SSLException> onFailure;
  private final Inbox sealed = new Inbox();
  private final Inbox unsent = new Inbox();
  private final ByteBuffer scratch;
  private @Nullable Listener listener;
  private boolean established;
  private boolean closed;

  TlsStream(ByteStream transport, SSLEngine engine, Consumer<SSLException> onFailure) {
    this.transport = transport;
    this.engine = engine;
    this.onFailure = onFailure;
    this.scratch = ByteBuffer.allocate(2 * engine.getSession().getPacketBufferSize());
    transport.listen(this);
  }

  boolean isEstablished() {
    return established;
  }

  @Override
  public void listen(Listener given) {
    listener = given;
  }

  @Override
  public int lastWriter() {
    return transport.lastWriter();
  }

  @Override
  public void write(byte[] bytes) {
    if (!closed) {
      unsent.add(bytes);
      pump();
    }
  }

  @Override
  public void received(byte[] bytes) {
    sealed.add(bytes);
    pump();
  }

  /** Sends all that can be sent in one write, so that its reader never sees where records begin and end. */
  private void pump() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    try {
      boolean moved = true;
      while (moved) {
        moved = runTask() || wrap(out) || unwrap(plain);
      }
    } catch (SSLException e) {
      transport.write(out.toByteArray());
      if (!closed) {
        onFailure.accept(e);
      }
      ended(false);
      close();
      return;
    }
    transport.write(out.toByteArray());
    if (plain.size() > 0 && listener != null) {
      listener.received(plain.toByteArray());
    }
    if (engine.isInboundDone()) {
      ended(true);
    }
  }

  private boolean runTask() {
    Runnable task = engine.getDelegatedTask();
    if (task != null) {
      task.run();
    }
    return task != null;
  }

  private boolean wrap(ByteArrayOutputStream out) throws SSLException {
    if (unsent.size() == 0 && engine.getHandshakeStatus() != SSLEngineResult.HandshakeStatus.NEED_WRAP) {
      return false;
    }
    SSLEngineResult result = engine.wrap(unsent.peek(), scratch.clear());
    established |= result.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.FINISHED;
    unsent.skip(result.bytesConsumed());
    out.write(scratch.array(), 0, scratch.position());
    return result.bytesProduced() > 0;
  }

  private boolean unwrap(ByteArrayOutputStream plain) throws SSLException {
    if (sealed.size() == 0) {
      return false;
    }
    SSLEngineResult result = engine.unwrap(sealed.peek(), scratch.clear());
    established |= result.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.FINISHED;
    sealed.skip(result.bytesConsumed());
    plain.write(scratch.array(), 0, scratch.position());
    return result.bytesConsumed() > 0;
  }

  @Override
  public void ended(boolean cleanly) {
    Listener told = listener;
    listener = null;
    if (told != null) {
      told.ended(cleanly);
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      listener = null;
      engine.closeOutbound();
      pump();
      transport.close();
    }
  }

  @Override
  public void reset() {
    closed = true;
    listener = null;
    transport.reset();
  }
}
