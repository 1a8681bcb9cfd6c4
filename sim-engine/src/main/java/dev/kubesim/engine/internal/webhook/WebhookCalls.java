package dev.kubesim.engine.internal.webhook;

import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.admission.WebhookClient;
import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.http.HttpOutcome;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.HttpResponse;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.pod.ServiceRoutes;
import dev.kubesim.engine.internal.service.FakeProcess;
import dev.kubesim.engine.internal.service.FakeServices;
import dev.kubesim.engine.internal.service.Sockets;
import dev.kubesim.engine.internal.service.StandInCall;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.runtime.Choices;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Carries the API server's reviews to the controller behind a webhook's Service, or to one of the services. */
public final class WebhookCalls implements WebhookClient {

  private final World world;
  private final Network network;
  private final Sockets sockets;
  private final FakeServices fakes;
  private final ServiceRoutes routes;
  private final Choices latencies;
  /** The Services that have led to a controller. If one has gone, the webhook is down, and not beyond our model. */
  private final Set<JsonObject> known = new HashSet<>();
  private boolean refusing;

  /** Ends an action that has come to need a webhook. Its request has changed nothing. */
  private static final class Needed extends RuntimeException {
    Needed() {
      super(null, null, false, false);
    }
  }

  public WebhookCalls(World world, Network network, Sockets sockets, FakeServices fakes, ServiceRoutes routes) {
    this.world = world;
    this.network = network;
    this.sockets = sockets;
    this.fakes = fakes;
    this.routes = routes;
    this.latencies = world.choices().stream("webhooks");

  }

  /** Runs an action in which no time passes, and says whether it got to its end without needing a webhook. */
  public boolean doesWithout(Runnable action) {
    refusing = true;
    try {
      action.run();
      return true;
    } catch (Needed _) {
      return false;
    } finally {
      refusing = false;
    }
  }

  @Override
  public void call(WebhookCall call, Consumer<WebhookReply> reply) {
    if (refusing) {
      throw new Needed();
    }
    Runnable release = network.occupy();
    afterLatency(() -> send(call, (server, answer) -> afterLatency(() -> {
      release.run();
      hear(call, server, answer, reply);
    })));
  }

  private void afterLatency(Runnable arrival) {
    world.loop().schedule(latencies.acrossScales(Link.FASTEST, Link.SLOWEST), arrival);
  }

  private void send(WebhookCall call, BiConsumer<Optional<Actor>, WebhookReply> done) {
    URI url = URI.create(call.url());
    HttpRequest request = new HttpRequest("POST", url.getRawPath() + "?" + url.getRawQuery(),
        Map.of("host", url.getRawAuthority(), "content-type", "application/json", "accept", "application/json, */*",
            "user-agent", "kube-apiserver-admission"),
        call.review().toBytes());
    FakeProcess standIn = fakes.serviceAt(url.getHost()).orElse(null);
    if (standIn != null) {
      new StandInCall(world.loop(), url.getHost(), reply -> done.accept(Optional.empty(), reply)).send(standIn, request,
          call.timeout());
      return;
    }
    JsonObject service = call.clientConfig().object("service");
    if (service.isEmpty()) {
      done.accept(Optional.empty(),
          new WebhookReply.Unserved("no entry of \"services\" has the host " + url.getHost()));
      return;
    }
    switch (routes.resolve(service.text("namespace"), service.text("name"),
        (int) service.integer("port", 443))) {
      case ServiceRoutes.Unserved(String why) -> done.accept(Optional.empty(),
          known.contains(service) ? new WebhookReply.Unreachable(why) : new WebhookReply.Unserved(why));
      case ServiceRoutes.Down(String why) -> {
        known.add(service);
        done.accept(Optional.empty(), new WebhookReply.Unreachable(why));
      }
      case ServiceRoutes.Ready(Actor actor, int port) -> {
        known.add(service);
        if (!ServingCertificates.trustsAny(call)) {
          done.accept(Optional.of(actor), new WebhookReply.Unreachable("tls: failed to verify certificate: x509: "
              + "certificate signed by unknown authority (the webhook has no caBundle, and nothing injects one)"));
          return;
        }
        sockets.call(actor, port, ServingCertificates.trust(world.scenario(), call), request, call.timeout(),
            outcome -> done.accept(Optional.of(actor), replyOf(outcome, port)));
      }
    }
  }

  private static WebhookReply replyOf(HttpOutcome outcome, int port) {
    return switch (outcome) {
      case HttpOutcome.Answered(HttpResponse response) ->
        new WebhookReply.Answered(response.code(), new Body.Bytes(response.body()));
      case HttpOutcome.Refused() -> new WebhookReply.Unreachable("dial tcp :" + port + ": connect: connection refused");
      case HttpOutcome.TimedOut() -> new WebhookReply.Unreachable("context deadline exceeded");
      case HttpOutcome.TlsFailed(String why) -> new WebhookReply.Unreachable("tls: " + why);
      case HttpOutcome.Broken(String why) -> new WebhookReply.Unreachable(why);
    };
  }

  /** A client's request goes on a moment later, so only the server's own writes are made here. */
  private void hear(WebhookCall call, Optional<Actor> server, WebhookReply answer, Consumer<WebhookReply> reply) {
    WebhookOutcome outcome = WebhookOutcome.of(call, answer);
    List<Revision> revisions = world.history().madeBy(() -> reply.accept(answer));
    world.trace().add(new Event.Reviewed(call, server, outcome, revisions));
    if (call.optional() && answer instanceof WebhookReply.Unserved(String reason)) {
      world.notes().warn("the webhook " + call.name() + " was skipped, as its failurePolicy is Ignore: " + reason);
    } else if (call.optional()) {
      world.notes().note("webhook " + call.name(), outcome.sort() == WebhookOutcome.Sort.FAILED
          ? Miss.warning("every call to the webhook " + call.name() + " failed, and its failurePolicy is Ignore: "
              + outcome.detail())
          : Miss.NONE);
    }
  }
}
