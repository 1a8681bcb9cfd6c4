package dev.kubesim.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A client of the loopback server that a kubeconfig names. */
public record Client(URI address, String token, SSLContext tls, HttpClient http) {
  /** Trusts {@code certificates} if the kubeconfig names no authority. */
  public static Client of(Path kubeconfig, byte[] certificates) throws IOException, GeneralSecurityException {
    JsonObject config = (JsonObject) YamlReader.read(Files.readAllBytes(kubeconfig), key -> {});
    JsonObject cluster = config.array("clusters").objects().get(0).object("cluster");
    URI address = URI.create(cluster.text("server"));
    assertThat(address.getHost()).as("the host in %s", kubeconfig).isIn("127.0.0.1", "localhost");
    byte[] authority = Base64.getDecoder().decode(cluster.text("certificate-authority-data"));
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    for (var certificate : CertificateFactory.getInstance("X.509")
        .generateCertificates(new ByteArrayInputStream(authority.length > 0 ? authority : certificates))) {
      trusted.setCertificateEntry("authority" + trusted.size(), certificate);
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return new Client(address, config.array("users").objects().get(0).object("user").text("token"), tls,
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).sslContext(tls).build());
  }

  /** The server to compare with, as {@code scripts/compare.sh} names it. */
  public static Client ofRealServer() throws IOException, GeneralSecurityException {
    String kubeconfig = System.getProperty("real.kubeconfig", "");
    String certificate = System.getProperty("real.certificate", "");
    assertThat(kubeconfig).as("-Dreal.kubeconfig, which names the server to compare with").isNotEmpty();
    return of(Path.of(kubeconfig), certificate.isEmpty() ? new byte[0] : Files.readAllBytes(Path.of(certificate)));
  }

  public Client withToken(String other) {
    return new Client(address, other, tls, http);
  }

  public ApiResponse send(ApiRequest request) {
    HttpResponse<byte[]> response = exchange(request, BodyHandlers.ofByteArray());
    return new ApiResponse(response.statusCode(), response.headers().firstValue("content-type").orElse(""),
        response.headers().allValues("warning"), new Body.Bytes(response.body()));
  }

  /** The events of a watch, as they come. Closing the stream ends the watch. */
  public Stream<JsonObject> watch(String uri) {
    return exchange(ApiRequest.get(uri), BodyHandlers.ofLines()).body().map(Json::parseObject);
  }

  private <T> HttpResponse<T> exchange(ApiRequest request, BodyHandler<T> handler) {
    HttpRequest.Builder builder = HttpRequest.newBuilder(address.resolve(request.uri())).timeout(Duration.ofSeconds(30))
        .method(request.method(), BodyPublishers.ofByteArray(request.body().bytes()));
    request.headers().forEach(builder::header);
    if (!token.isEmpty()) {
      builder.header("authorization", "Bearer " + token);
    }
    try {
      return http.send(builder.build(), handler);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(request.method() + " " + request.uri() + " failed", e);
    }
  }
}
