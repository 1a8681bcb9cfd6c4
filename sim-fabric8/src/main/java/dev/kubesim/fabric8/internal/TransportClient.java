package dev.kubesim.fabric8.internal;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.http.StandardWebSocketBuilder;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The part below fabric8's own interceptors, retries and time-outs. */
public final class TransportClient extends StandardHttpClient<TransportClient, HttpClient.Factory, TransportBuilder> {
  private final OpenExchanges exchanges;

  TransportClient(TransportBuilder builder, AtomicBoolean closed, OpenExchanges exchanges) {
    super(builder, closed);
    this.exchanges = exchanges;
  }

  OpenExchanges exchanges() {
    return exchanges;
  }

  @Override
  public CompletableFuture<HttpResponse<AsyncBody>> consumeBytesDirect(StandardHttpRequest request,
      AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    return exchanges.start(request, new HttpExchange(request, consumer));
  }

  @Override
  public CompletableFuture<WebSocketResponse> buildWebSocketDirect(StandardWebSocketBuilder socket,
      WebSocket.Listener listener) {
    StandardHttpRequest request = socket.asHttpRequest();
    return exchanges.start(request, new WebSocketExchange(request, listener));
  }

  @Override
  public void doClose() {
    exchanges.close();
  }
}
