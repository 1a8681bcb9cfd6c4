package dev.kubesim.http.internal;

import dev.kubesim.apiserver.WatchEvent;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;

/** A watch as an endless HTTP response, with one event on each line. */
final class ChunkedOutlet implements Outlet {
  private final Response response;
  private final Callback done;

  ChunkedOutlet(Request request, Response response, Callback done) {
    this.response = response;
    this.done = done;
    // A quiet watch is not an idle connection.
    request.addIdleTimeoutListener(timeout -> false);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
  }

  @Override
  public void open(Callback sent) {
    response.write(false, BufferUtil.EMPTY_BUFFER, sent);
  }

  @Override
  public void send(WatchEvent event, Callback sent) {
    byte[] json = event.toBytes();
    response.write(false, ByteBuffer.allocate(json.length + 1).put(json).put((byte) '\n').flip(), sent);
  }

  @Override
  public void finish() {
    response.write(true, BufferUtil.EMPTY_BUFFER, done);
  }

  @Override
  public void abort(Throwable cause) {
    done.failed(cause);
  }
}
