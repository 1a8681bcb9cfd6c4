package dev.kubesim.fabric8.internal;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.WatchEvent;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpHeaders;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A plain request, or a watch over chunked HTTP. */
final class HttpExchange extends ClientExchange<HttpResponse<AsyncBody>> implements AsyncBody {
  private final HttpRequest request;
  private final AsyncBody.Consumer<List<ByteBuffer>> consumer;
  private final CompletableFuture<Void> done = new CompletableFuture<>();

  HttpExchange(HttpRequest request, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    this.request = request;
    this.consumer = consumer;
  }

  @Override
  public void onResponse(ApiResponse response) {
    chunk(ByteBuffer.wrap(response.body().bytes()));
    onWatchClosed();
    long waitSeconds = response.isSuccess() ? 0 : response.object().object("details").integer("retryAfterSeconds", 0);
    open(response.code(), response.contentType(), response.warnings(), waitSeconds);
  }

  @Override
  public void onWatchOpened() {
    open(200, "application/json", List.of(), 0);
  }

  @Override
  public void onEvent(WatchEvent event) {
    chunk(ByteBuffer.wrap(event.toBytes()), ByteBuffer.wrap(new byte[]{'\n'}));
  }

  @Override
  @SuppressWarnings("NullAway") // Null is the only value of Void.
  public void onWatchClosed() {
    end(() -> done.complete(null));
  }

  @Override
  void broke(IOException cause) {
    done.completeExceptionally(cause);
  }

  @Override
  public void consume() {
    demandOne();
  }

  @Override
  public CompletableFuture<Void> done() {
    return done;
  }

  @Override
  public void cancel() {
    done.cancel(false);
    abort(() -> {});
  }

  private void open(int code, String contentType, List<String> warnings, long waitSeconds) {
    Map<String, List<String>> headers = new LinkedHashMap<>();
    headers.put("Content-Type", List.of(contentType));
    if (!warnings.isEmpty()) {
      headers.put("Warning", warnings.stream()
          .map(text -> "299 - \"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"").toList());
    }
    if (waitSeconds > 0) {
      headers.put("Retry-After", List.of(Long.toString(waitSeconds)));
    }
    head.complete(new Head(code, headers));
  }

  private void chunk(ByteBuffer... buffers) {
    offer(() -> {
      try {
        consumer.consume(List.of(buffers), this);
      } catch (Exception e) {
        done.completeExceptionally(e);
        cancel();
      }
    });
  }

  private final class Head extends StandardHttpHeaders implements HttpResponse<AsyncBody> {
    private final int code;

    Head(int code, Map<String, List<String>> headers) {
      super(headers);
      this.code = code;
    }

    @Override
    public int code() {
      return code;
    }

    @Override
    public AsyncBody body() {
      return HttpExchange.this;
    }

    @Override
    public HttpRequest request() {
      return request;
    }

    @Override
    public Optional<HttpResponse<?>> previousResponse() {
      return Optional.empty();
    }
  }
}
