package dev.kubesim.fabric8.internal;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.http.StandardWebSocketBuilder;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketResponse;
import io.fabric8.kubernetes.client.utils.AsyncUtils;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The part below fabric8's own interceptors and retries. */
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
    return start(request, new HttpExchange(request, consumer));
  }

  @Override
  public CompletableFuture<WebSocketResponse> buildWebSocketDirect(StandardWebSocketBuilder socket,
      WebSocket.Listener listener) {
    StandardHttpRequest request = socket.asHttpRequest();
    return start(request, new WebSocketExchange(request, listener));
  }

  /** As fabric8's default client does, it gives up with an exception that is not retried if no head comes in time. */
  private <T> CompletableFuture<T> start(StandardHttpRequest request, ClientExchange<T> exchange) {
    return AsyncUtils.withTimeout(exchanges.start(request, exchange), request.getTimeout());
  }

  @Override
  public void doClose() {
    exchanges.close();
  }
}
