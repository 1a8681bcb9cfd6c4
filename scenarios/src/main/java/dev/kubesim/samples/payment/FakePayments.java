package dev.kubesim.samples.payment;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Answers 201 when it makes a charge, and 200 when it has seen the request's idempotency key before. */
public final class FakePayments implements HttpHandler {
  private final Map<String, String> chargesByKey = new HashMap<>();
  private int charges;

  @Override
  public synchronized void handle(HttpExchange exchange) throws IOException {
    String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
    String earlier = chargesByKey.get(key);
    String charge = earlier != null ? earlier : "charge-" + ++charges;
    if (key != null) {
      chargesByKey.put(key, charge);
    }
    try (exchange) {
      exchange.sendResponseHeaders(earlier == null ? 201 : 200, 0);
      exchange.getResponseBody().write(charge.getBytes(StandardCharsets.UTF_8));
    }
  }
}
