package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.WatchEvent;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketResponse;
import io.fabric8.kubernetes.client.http.WebSocketUpgradeResponse;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A watch over WebSocket, which is how fabric8 watches by default, or a command in a container. */
final class WebSocketExchange extends ClientExchange<WebSocketResponse> implements WebSocket {
  private static final int NORMAL_CLOSURE = 1000;

  private final HttpRequest request;
  private final WebSocket.Listener listener;

  WebSocketExchange(HttpRequest request, WebSocket.Listener listener) {
    this.request = request;
    this.listener = listener;
  }

  @Override
  public void onResponse(ApiResponse response) {
    ExecResult.from(response).ifPresentOrElse(this::ran, () -> refused(response));
  }

  private void ran(ExecResult result) {
    onWatchOpened();
    result.frames().forEach(frame -> offer(() -> listener.onMessage(this, ByteBuffer.wrap(frame))));
    onWatchClosed();
  }

  private void refused(ApiResponse refusal) {
    release();
    head.complete(new WebSocketResponse(new WebSocketUpgradeResponse(request, refusal.code()),
        new ProtocolException(refusal.object().text("message"))));
  }

  @Override
  public void onWatchOpened() {
    listener.onOpen(this);
    head.complete(new WebSocketResponse(new WebSocketUpgradeResponse(request), this));
    demandOne(); // A listener asks for each message but the first.
  }

  @Override
  public void onEvent(WatchEvent event) {
    offer(() -> listener.onMessage(this, new String(event.toBytes(), StandardCharsets.UTF_8)));
  }

  @Override
  public void onWatchClosed() {
    end(() -> listener.onClose(this, NORMAL_CLOSURE, ""));
  }

  @Override
  void broke(IOException cause) {
    listener.onError(this, cause);
  }

  /** The server ignores whatever a watcher sends. */
  @Override
  public boolean send(ByteBuffer buffer) {
    return true;
  }

  @Override
  public boolean sendClose(int code, String reason) {
    abort(() -> listener.onClose(this, code, reason));
    return true;
  }

  @Override
  public long queueSize() {
    return 0;
  }

  @Override
  public void request() {
    demandOne();
  }
}
