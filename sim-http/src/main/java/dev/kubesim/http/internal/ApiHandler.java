package dev.kubesim.http.internal;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.runtime.Cancellable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/** Checks the token, puts a request to the API server, and sends back its answer or its stream. */
final class ApiHandler extends Handler.Abstract {
  private static final int MOST_BODY_BYTES = 3 * 1024 * 1024;
  /** As in the real server, each warning is cut short only if all together are too long. */
  private static final int MOST_UNCUT_CHARACTERS = 4096;
  private static final int MOST_WARNING_CHARACTERS = 256;

  private final byte[] authorization;
  private final Gateway gateway;
  private final ServerWebSocketContainer sockets;

  ApiHandler(String token, Gateway gateway, ServerWebSocketContainer sockets) {
    this.authorization = ("Bearer " + token).getBytes(StandardCharsets.UTF_8);
    this.gateway = gateway;
    this.sockets = sockets;
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) throws IOException {
    Map<String, String> headers = new HashMap<>();
    for (HttpField header : request.getHeaders()) {
      headers.merge(header.getLowerCaseName(), header.getValue(), (first, second) -> first + "," + second);
    }
    if (!MessageDigest.isEqual(authorization,
        headers.getOrDefault("authorization", "").getBytes(StandardCharsets.UTF_8))) {
      write(ApiResponse.failure(401, "Unauthorized", "Unauthorized"), response, done);
      return true;
    }
    byte[] body;
    try (InputStream in = Content.Source.asInputStream(request)) {
      body = in.readNBytes(MOST_BODY_BYTES + 1);
      // A client that is still sending may never see an early answer.
      in.skip(10L * MOST_BODY_BYTES);
    }
    if (body.length > MOST_BODY_BYTES) {
      write(ApiResponse.failure(413, "RequestEntityTooLarge", "Request entity too large: limit is " + MOST_BODY_BYTES),
          response, done);
      return true;
    }
    ResponseRelay exchange = new ResponseRelay(request.getConnectionMetaData().getConnection().getEndPoint());
    Cancellable watch = gateway.send(
        new ApiRequest(request.getMethod(), request.getHttpURI().getPathQuery(), headers, new Body.Bytes(body)),
        exchange);
    ApiResponse answer = exchange.answer();
    if (answer != null) {
      write(answer, response, done);
    } else if (!request.getHeaders().contains(HttpHeader.UPGRADE, "websocket")
        || !sockets.upgrade((upgrade, reply, callback) -> new SocketOutlet(exchange, watch), request, response, done)) {
      exchange.stream(new ChunkedOutlet(request, response, done), watch);
    }
    return true;
  }

  private static void write(ApiResponse answer, Response response, Callback done) {
    response.setStatus(answer.code());
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, answer.contentType());
    long waitSeconds = answer.isSuccess() ? 0 : answer.object().object("details").integer("retryAfterSeconds", 0);
    if (waitSeconds > 0) {
      response.getHeaders().put(HttpHeader.RETRY_AFTER, waitSeconds);
    }
    int total = answer.warnings().stream().mapToInt(String::length).sum();
    int longest = total > MOST_UNCUT_CHARACTERS ? MOST_WARNING_CHARACTERS : total;
    for (String warning : answer.warnings()) {
      String printable = warning.substring(0, Math.min(warning.length(), longest)).replaceAll("[^ -~]", "?");
      response.getHeaders().add(HttpHeader.WARNING, "299 - " + Json.of(printable));
    }
    byte[] body = answer.body().bytes();
    if (answer.body() instanceof Body.Tree) {
      // As from the real server, so that "kubectl get --raw" prints whole lines.
      body = Arrays.copyOf(body, body.length + 1);
      body[body.length - 1] = '\n';
    }
    response.write(true, ByteBuffer.wrap(body), done);
  }
}
