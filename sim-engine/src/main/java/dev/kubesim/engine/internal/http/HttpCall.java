package dev.kubesim.engine.internal.http;

import dev.kubesim.agent.internal.ByteStream;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import java.net.ProtocolException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** One request from the event loop, on a connection of its own. */
public final class HttpCall implements ByteStream.Listener, Cancellable {
  private final Inbox inbox = new Inbox();
  private final MessageReader reader;
  private final Consumer<HttpOutcome> done;
  private ByteStream stream;
  private boolean over;

  /** Sends the request, which must have a {@code host} header. {@code done} is called once, unless it is cancelled. */
  public HttpCall(ByteStream connection, int port, Security security, HttpRequest request, Choices choices,
      Consumer<HttpOutcome> done) {
    this.reader = MessageReader.ofResponse(inbox, request);
    this.done = done;
    this.stream = connection;
    if (!(security instanceof Security.Plain)) {
      stream = new TlsStream(connection, Tls.client(security, port, choices),
          failure -> finish(new HttpOutcome.TlsFailed(String.valueOf(failure.getMessage()))));
    }
    Map<String, String> headers = new HashMap<>(request.headers());
    headers.put("connection", "close");
    if (request.body().length > 0 || !request.method().equals("GET")) {
      headers.put("content-length", Integer.toString(request.body().length));
    }
    stream.listen(this);
    stream.write(Wire.message(request.method() + " " + request.uri() + " HTTP/1.1", headers, request.body()));
  }

  @Override
  public void received(byte[] bytes) {
    inbox.add(bytes);
    try {
      if (reader.read()) {
        finish(new HttpOutcome.Answered(reader.response()));
      }
    } catch (ProtocolException e) {
      finish(new HttpOutcome.Broken(String.valueOf(e.getMessage())));
    }
  }

  @Override
  public void ended(boolean cleanly) {
    finish(cleanly && reader.endsWithConnection()
        ? new HttpOutcome.Answered(reader.response())
        : new HttpOutcome.Broken(cleanly ? "EOF" : "connection reset by peer"));
  }

  private void finish(HttpOutcome outcome) {
    if (!over) {
      cancel();
      done.accept(outcome);
    }
  }

  @Override
  public void cancel() {
    over = true;
    stream.close();
  }
}
