package dev.kubesim.http.internal;

import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.runtime.Cancellable;
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.api.Session;

/** A watch as a WebSocket, with one event in each text message. Public because Jetty calls it by reflection. */
public final class SocketOutlet extends Session.Listener.AbstractAutoDemanding implements Outlet {
  private final ResponseRelay exchange;
  private final Cancellable watch;

  SocketOutlet(ResponseRelay exchange, Cancellable watch) {
    this.exchange = exchange;
    this.watch = watch;
  }

  @Override
  public void onWebSocketOpen(Session session) {
    super.onWebSocketOpen(session);
    exchange.stream(this, watch);
  }

  @Override
  public void onWebSocketClose(int status, String reason, org.eclipse.jetty.websocket.api.Callback done) {
    watch.cancel();
    done.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    watch.cancel();
  }

  @Override
  public void open(Callback sent) {
    sent.succeeded();
  }

  @Override
  public void send(WatchEvent event, Callback sent) {
    getSession().sendText(new String(event.toBytes(), StandardCharsets.UTF_8),
        org.eclipse.jetty.websocket.api.Callback.from(sent::succeeded, sent::failed));
  }

  @Override
  public void finish() {
    getSession().close();
  }

  @Override
  public void abort(Throwable cause) {
    getSession().disconnect();
  }
}
