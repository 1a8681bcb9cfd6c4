package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real API server on loopback, reached through {@code kubectl proxy}, which knows every kind of kubeconfig. */
final class KubectlProxy implements AutoCloseable {
  private static final Pattern LOOPBACK =
      Pattern.compile("https?://(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]+)?/?");

  private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process process;
  private final String address;

  /** Refuses a server that is not on loopback, before anything is sent to it. */
  KubectlProxy(Path kubeconfig) throws IOException {
    if (!Files.isRegularFile(kubeconfig)) {
      throw new IOException("there is no kubeconfig at " + kubeconfig);
    }
    ProcessBuilder view = kubectl(kubeconfig, "config", "view", "--minify", "-o=jsonpath={..cluster.server}");
    requireLoopback(firstLine(view.redirectError(Redirect.INHERIT).start()));
    // The proxy complains of each request that is abandoned at the end.
    process = kubectl(kubeconfig, "proxy", "--address=127.0.0.1", "--port=0").redirectError(Redirect.DISCARD).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    String announcement = firstLine(process);
    address = "http://127.0.0.1" + announcement.substring(announcement.lastIndexOf(':'));
  }

  static void requireLoopback(String server) throws IOException {
    if (!LOOPBACK.matcher(server).matches()) {
      throw new IOException("refusing to load \"" + server + "\", which is not on loopback");
    }
  }

  HttpResponse<String> send(ApiRequest request) throws IOException, InterruptedException {
    return http.send(convert(request), HttpResponse.BodyHandlers.ofString());
  }

  /** Throws unless the request succeeds. */
  JsonObject require(ApiRequest request) throws IOException, InterruptedException {
    HttpResponse<String> response = send(request);
    if (response.statusCode() >= 300) {
      throw new IOException(request.uri() + " was answered with " + response.statusCode() + " " + response.body());
    }
    return Json.parseObject(response.body());
  }

  /** The events of a watch, until the server ends it. */
  Stream<JsonObject> watch(String collection) throws IOException, InterruptedException {
    return http.send(convert(ApiRequest.get(collection + "?watch=true")), HttpResponse.BodyHandlers.ofLines()).body()
        .map(Json::parseObject);
  }

  @Override
  public void close() {
    http.shutdownNow();
    process.destroy();
  }

  private HttpRequest convert(ApiRequest request) {
    HttpRequest.Builder builder = HttpRequest.newBuilder(URI.create(address + request.uri()));
    request.headers().forEach(builder::header);
    return builder.method(request.method(), HttpRequest.BodyPublishers.ofByteArray(request.body().bytes())).build();
  }

  private static ProcessBuilder kubectl(Path kubeconfig, String... arguments) {
    List<String> command = new ArrayList<>(List.of("kubectl", "--kubeconfig=" + kubeconfig));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private static String firstLine(Process kubectl) throws IOException {
    String line = kubectl.inputReader(StandardCharsets.UTF_8).readLine();
    if (line == null) {
      throw new IOException("kubectl could not use the kubeconfig");
    }
    return line;
  }
}
