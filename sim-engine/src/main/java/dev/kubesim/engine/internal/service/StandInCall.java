package dev.kubesim.engine.internal.service;

import com.sun.net.httpserver.HttpHandler;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.engine.internal.http.HandlerExchange;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.HttpResponse;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.runtime.EventLoop;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;

/** A review for somebody else's webhook, for which one of the scenario's services stands in. No fault strikes it. */
public final class StandInCall {
  private static final int HTTPS = 443;

  private final EventLoop loop;
  private final String host;
  private final Consumer<WebhookReply> done;
  private boolean over;

  public StandInCall(EventLoop loop, String host, Consumer<WebhookReply> done) {
    this.loop = loop;
    this.host = host;
    this.done = done;
  }

  public void send(FakeProcess service, HttpRequest request, Duration timeout) {
    loop.schedule(timeout, () -> finish(new WebhookReply.Unreachable("context deadline exceeded")));
    service.object().map(HttpHandler.class::cast).ifPresent(handler -> service.post(() -> handle(handler, request)));
  }

  private void handle(HttpHandler handler, HttpRequest request) {
    try {
      handler.handle(new HandlerExchange(request, handler, InetSocketAddress.createUnresolved(host, HTTPS),
          InetSocketAddress.createUnresolved("kubernetes.default.svc", 0), this::answer));
    } catch (Exception | AssertionError | LinkageError e) {
      answer(HttpResponse.text(500, "the handler threw " + KnownLibraries.summary(e)));
    }
  }

  private void answer(HttpResponse response) {
    finish(new WebhookReply.Answered(response.code(), new Body.Bytes(response.body())));
  }

  private void finish(WebhookReply reply) {
    if (!over) {
      over = true;
      done.accept(reply);
    }
  }
}
