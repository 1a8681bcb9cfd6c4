package dev.kubesim.engine.internal.service;

import com.sun.net.httpserver.HttpHandler;
import dev.kubesim.engine.internal.http.HandlerExchange;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.HttpResponse;
import dev.kubesim.engine.internal.http.Responder;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.World;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** One request to a service. */
final class ServiceCall extends RemoteCall<HttpResponse> {
  /** How long a handler that has returned may take to answer on another thread. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final World world;
  private final Sender sender;
  private final HttpHandler handler;
  private final Ends ends;
  private final HttpRequest request;
  private final Responder responder;
  private boolean over;

  /** The two ends of a connection. The server's is the name that the client asked for, and is not resolved. */
  record Ends(InetSocketAddress server, InetSocketAddress client) {}

  ServiceCall(Link link, Sender sender, FakeProcess service, Ends ends, HttpRequest request, Responder responder) {
    super(link, sender.work(), service,
        request.method() + " " + ends.server().getHostString() + request.uri().split("\\?", -1)[0]);
    this.world = link.world();
    this.sender = sender;
    this.handler = (HttpHandler) service.object().orElseThrow();
    this.ends = ends;
    this.request = request;
    this.responder = responder;
  }

  @Override
  void invoke() {
    try {
      handler
          .handle(new HandlerExchange(request, handler, ends.server(), ends.client(), response -> end(response, "")));
      if (!over) {
        world.loop().schedule(PATIENCE, () -> failed("returned without finishing its response"));
      }
    } catch (Exception | AssertionError | LinkageError e) {
      failed("threw " + KnownLibraries.summary(e));
    }
  }

  private void failed(String how) {
    if (!over) {
      world.notes().warn("the handler of " + ends.server().getHostString() + " " + Phrases.shortened(how));
      end(HttpResponse.text(500, "the handler " + how), "the handler " + how);
    }
  }

  private void end(HttpResponse response, String error) {
    if (!over) {
      over = true;
      served(new Event.Called(sender.work(), ends.server().getHostString(), request.method(),
          List.of(request.uri(), new String(request.body(), StandardCharsets.UTF_8)), error, sender.callSite(),
          Optional.of(new Event.Called.Http(request.headers(), response.code()))), response);
    }
  }

  @Override
  void answer(HttpResponse response) {
    responder.respond(response);
  }

  @Override
  void fail(boolean tookEffect) {
    if (tookEffect) {
      responder.abort();
    } else {
      responder.respond(HttpResponse.text(503, "Service Unavailable"));
    }
  }
}
