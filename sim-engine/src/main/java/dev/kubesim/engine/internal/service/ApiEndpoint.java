package dev.kubesim.engine.internal.service;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.ExecResult;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.http.HttpRequest;
import dev.kubesim.engine.internal.http.HttpResponse;
import dev.kubesim.engine.internal.http.Responder;
import dev.kubesim.engine.internal.network.Link;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The API server, as one process reaches it over a socket. Its requests go the same way as fabric8's. */
final class ApiEndpoint {
  private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";
  private static final int LARGEST_BODY = 3 << 20;
  private static final int LONGEST_WARNING = 256;

  private final Link link;
  private final Sender.Finder senders;

  ApiEndpoint(Link link, Sender.Finder senders) {
    this.link = link;
    this.senders = senders;
  }

  void handle(HttpRequest given, Responder responder) {
    String accept = given.header("accept");
    if (given.header("content-type").contains(PROTOBUF) || (accept.contains(PROTOBUF) && !accept.contains("json"))) {
      link.world().ending().conclude(new Outcome.Unknown(
          link.actor().name() + " asked for something that is not simulated: the Protobuf encoding",
          given.method() + " " + given.uri()));
      return;
    }
    Answer answer = new Answer(responder);
    if (given.body().length > LARGEST_BODY) {
      answer.onResponse(
          ApiResponse.failure(413, "RequestEntityTooLarge", "Request entity too large: limit is " + LARGEST_BODY));
      return;
    }
    ApiRequest request = new ApiRequest(given.method(), given.uri(), given.headers(), new Body.Bytes(given.body()));
    Sender sender = senders.of(request, responder.writer());
    answer.exchange = link.send(sender.work(), request, answer, sender.callSite(), Runnable::run);
  }

  private static final class Answer implements Receiver {
    private final Responder responder;
    Cancellable exchange = () -> {};

    Answer(Responder responder) {
      this.responder = responder;
    }

    @Override
    public void onResponse(ApiResponse response) {
      ExecResult ran = ExecResult.from(response).orElse(null);
      if (ran != null) {
        responder.open("application/octet-stream", exchange);
        ran.frames().forEach(responder::sendBinary);
        responder.finish();
        return;
      }
      Map<String, String> headers = new HashMap<>(Map.of("content-type", response.contentType()));
      for (String warning : response.warnings()) {
        String printable = warning.substring(0, Math.min(warning.length(), LONGEST_WARNING)).replaceAll("[^ -~]", "?");
        headers.merge("warning", "299 - " + Json.of(printable), (first, second) -> first + "\n" + second);
      }
      long waitSeconds = response.isSuccess() ? 0 : response.object().object("details").integer("retryAfterSeconds", 0);
      if (waitSeconds > 0) {
        headers.put("retry-after", Long.toString(waitSeconds));
      }
      responder.respond(new HttpResponse(response.code(), headers, response.body().bytes()));
    }

    @Override
    public void onFailure(IOException cause) {
      responder.abort();
    }

    @Override
    public void onWatchOpened() {
      responder.open("application/json", exchange);
    }

    @Override
    public void onEvent(WatchEvent event) {
      responder.send(event.toBytes());
    }

    @Override
    public void onWatchClosed() {
      responder.finish();
    }
  }
}
