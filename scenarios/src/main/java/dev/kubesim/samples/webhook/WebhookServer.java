package dev.kubesim.samples.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.function.BiConsumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Answers reviews over HTTPS, with the keystore that cert-manager has put in a mounted Secret. */
public final class WebhookServer {
  private static final ObjectMapper JSON = new ObjectMapper();

  private WebhookServer() {}

  /** {@code answer} is given a review's request, and fills in its response. */
  public static void start(BiConsumer<JsonNode, ObjectNode> answer) throws IOException, GeneralSecurityException {
    char[] password = System.getenv("KEYSTORE_PASSWORD").toCharArray();
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(new File("/etc/webhook/keystore.p12"), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer server = HttpsServer.create(new InetSocketAddress(8443), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/", exchange -> review(exchange, answer));
    server.start();
  }

  /** Answers one review. */
  public static void review(HttpExchange exchange, BiConsumer<JsonNode, ObjectNode> answer) throws IOException {
    try (exchange) {
      ObjectNode review = JSON.readValue(exchange.getRequestBody(), ObjectNode.class);
      JsonNode request = review.remove("request");
      answer.accept(request, review.putObject("response").put("uid", request.path("uid").asText()));
      byte[] body = JSON.writeValueAsBytes(review);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
