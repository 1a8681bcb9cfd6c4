package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Connection;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** One client's requests in progress, so that closing the client ends its watches. */
final class OpenExchanges {
  private final Connection connection;
  private final Set<ClientExchange<?>> open = new LinkedHashSet<>();
  private volatile boolean closed;

  OpenExchanges(Connection connection) {
    this.connection = connection;
  }

  <T> CompletableFuture<T> start(StandardHttpRequest request, ClientExchange<T> exchange) {
    if (closed) {
      return CompletableFuture.failedFuture(new IllegalStateException("the client is closed"));
    }
    ApiRequest translated;
    try {
      translated = translate(request);
    } catch (IOException e) {
      return CompletableFuture.failedFuture(e);
    }
    synchronized (open) {
      open.add(exchange);
    }
    return exchange.start(connection, translated, () -> {
      synchronized (open) {
        open.remove(exchange);
      }
    });
  }

  void close() {
    closed = true;
    List<ClientExchange<?>> remaining;
    synchronized (open) {
      remaining = List.copyOf(open);
    }
    remaining.forEach(exchange -> exchange.onFailure(new IOException("the client is closed")));
  }

  private static ApiRequest translate(StandardHttpRequest request) throws IOException {
    Map<String, String> headers = new TreeMap<>();
    request.headers().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
    if (request.getContentType() != null) {
      headers.put("content-type", request.getContentType());
    }
    URI uri = request.uri();
    String target = uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    return new ApiRequest(request.method(), target, headers, body(request.body()));
  }

  private static Body body(StandardHttpRequest.BodyContent content) throws IOException {
    if (content instanceof StandardHttpRequest.StringBodyContent text) {
      return new Body.Bytes(text.getContent().getBytes(StandardCharsets.UTF_8));
    } else if (content instanceof StandardHttpRequest.ByteArrayBodyContent bytes) {
      return new Body.Bytes(bytes.getContent());
    } else if (content instanceof StandardHttpRequest.InputStreamBodyContent stream) {
      return new Body.Bytes(stream.getContent().readAllBytes());
    }
    return Body.NONE;
  }
}
