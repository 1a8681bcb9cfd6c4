package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A server's side of one connection. It takes requests one at a time, with TLS if the client begins a handshake. */
public final class HttpSession implements ByteStream.Listener {
  private static final byte TLS_HANDSHAKE = 0x16;
  private static final byte[] NOTHING = {};

  private final Supplier<SSLEngine> tls;
  private final BiConsumer<HttpRequest, Responder> handler;
  private final Consumer<IOException> onMisunderstanding;
  private final Inbox inbox = new Inbox();
  private ByteStream stream;
  private MessageReader reader = MessageReader.ofRequest(inbox);
  private @Nullable Answer answering;
  private boolean begun;
  private boolean clientLeft;

  private HttpSession(ByteStream stream, Supplier<SSLEngine> tls, BiConsumer<HttpRequest, Responder> handler,
      Consumer<IOException> onMisunderstanding) {
    this.stream = stream;
    this.tls = tls;
    this.handler = handler;
    this.onMisunderstanding = onMisunderstanding;
  }

  /** {@code onMisunderstanding} hears of a client that speaks another protocol, or gives up a handshake. */
  public static void serve(ByteStream stream, Supplier<SSLEngine> tls, BiConsumer<HttpRequest, Responder> handler,
      Consumer<IOException> onMisunderstanding) {
    stream.listen(new HttpSession(stream, tls, handler, onMisunderstanding));
  }

  @Override
  public void received(byte[] bytes) {
    boolean isFirst = !begun;
    begun = true;
    if (isFirst && bytes[0] == TLS_HANDSHAKE) {
      TlsStream secure = new TlsStream(stream, tls.get(), _ -> {});
      stream = secure;
      secure.listen(this);
      secure.received(bytes);
    } else {
      inbox.add(bytes);
      proceed();
    }
  }

  private void proceed() {
    try {
      if (answering != null) {
        answering.readFrames();
      } else if (reader.read()) {
        HttpRequest request = reader.request();
        answering = new Answer(request, reader.isLastRequest());
        reader = MessageReader.ofRequest(inbox);
        handler.accept(request, answering);
      } else if (reader.takeExpectation()) {
        stream.write(Wire.response(100, Map.of(), NOTHING));
      }
    } catch (ProtocolException e) {
      onMisunderstanding.accept(e);
      if (answering == null) {
        new Answer(HttpRequest.get("/"), true).respond(HttpResponse.text(400, String.valueOf(e.getMessage())));
      }
      ended(false);
    }
  }

  @Override
  public void ended(boolean cleanly) {
    clientLeft = true;
    if (stream instanceof TlsStream secure && !secure.isEstablished()) {
      onMisunderstanding.accept(new SSLException("it gave up the TLS handshake, so it may not trust the certificate"));
    }
    // A client may close its half, and still wait for the response.
    if (answering == null || answering.whenLeft != null || !cleanly) {
      stream.close();
    }
    if (answering != null && answering.whenLeft != null) {
      answering.whenLeft.cancel();
    }
  }

  private final class Answer implements Responder {
    private final HttpRequest request;
    private final boolean isLast;
    private final boolean isWebSocket;
    private final int writer = stream.lastWriter();
    private @Nullable Cancellable whenLeft;
    private boolean closing;

    Answer(HttpRequest request, boolean isLast) {
      this.request = request;
      this.isLast = isLast;
      this.isWebSocket = Wire.lists(request.headers(), "upgrade", "websocket");
    }

    @Override
    public int writer() {
      return writer;
    }

    @Override
    public void respond(HttpResponse response) {
      Map<String, String> headers = new HashMap<>(response.headers());
      boolean hasBody = Wire.allowsBody(response.code()) && !request.method().equals("HEAD");
      headers.remove("transfer-encoding");
      if (hasBody) {
        headers.put("content-length", Integer.toString(response.body().length));
      }
      if (isLast) {
        headers.put("connection", "close");
      }
      stream.write(Wire.response(response.code(), headers, hasBody ? response.body() : NOTHING));
      next(Wire.lists(headers, "connection", "close"));
    }

    private void next(boolean close) {
      answering = null;
      if (close || clientLeft) {
        stream.close();
      } else {
        proceed();
      }
    }

    @Override
    public void open(String contentType, Cancellable given) {
      whenLeft = given;
      if (clientLeft) {
        ended(true);
      } else if (isWebSocket) {
        Map<String, String> headers = new HashMap<>(Map.of("upgrade", "websocket", "connection", "Upgrade",
            "sec-websocket-accept", Frame.accept(request.header("sec-websocket-key"))));
        String protocol = request.header("sec-websocket-protocol").split(",", -1)[0].strip();
        if (!protocol.isEmpty()) {
          headers.put("sec-websocket-protocol", protocol);
        }
        stream.write(Wire.response(101, headers, NOTHING));
      } else {
        stream.write(Wire.response(200, Map.of("content-type", contentType, "transfer-encoding", "chunked"), NOTHING));
      }
    }

    @Override
    public void send(byte[] message) {
      stream.write(
          isWebSocket ? new Frame(Frame.TEXT, message).toBytes() : Wire.chunk(Wire.join(message, Wire.ascii("\n"))));
    }

    @Override
    public void sendBinary(byte[] message) {
      stream.write(isWebSocket ? new Frame(Frame.BINARY, message).toBytes() : Wire.chunk(message));
    }

    void readFrames() throws ProtocolException {
      if (!isWebSocket || whenLeft == null) {
        return;
      }
      for (Frame frame = Frame.read(inbox); frame != null; frame = Frame.read(inbox)) {
        if (frame.opcode() == Frame.PING) {
          stream.write(new Frame(Frame.PONG, frame.payload()).toBytes());
        } else if (frame.opcode() == Frame.CLOSE) {
          stream.write(closing ? NOTHING : frame.toBytes());
          ended(true);
        }
      }
    }

    @Override
    public void finish() {
      if (isWebSocket) {
        closing = true;
        stream.write(Frame.NORMAL_CLOSE.toBytes());
      } else {
        stream.write(Wire.chunk(NOTHING));
        next(isLast);
      }
    }

    @Override
    public void abort() {
      stream.reset();
    }
  }
}
