package dev.kubesim.samples.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Answers with the request's path. */
public final class Echo implements HttpHandler {
  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(200, 0);
      String path = exchange.getRequestURI().getPath();
      exchange.getResponseBody().write(path.substring(1).getBytes(StandardCharsets.UTF_8));
    }
  }
}
