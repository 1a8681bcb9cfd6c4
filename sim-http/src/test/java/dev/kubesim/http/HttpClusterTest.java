package dev.kubesim.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.internal.HttpCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(240)
class HttpClusterTest {
  private static final String MAPS = "/api/v1/namespaces/default/configmaps";

  @TempDir
  static Path folder;

  private static HttpCluster cluster;
  private static Client client;

  @BeforeAll
  static void start() throws Exception {
    cluster = HttpCluster.start(HttpCluster.Options.writing(folder.resolve("new/kubeconfig"))
        .withSetup((scheduler, choices, server) -> server.handle(ApiRequest.post(MAPS, map("from-setup", "")))));
    client = Client.of(folder.resolve("new/kubeconfig"), new byte[0]);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private static JsonObject map(String name, String value) {
    return JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name").withPath(Json.of(value), "data", "k");
  }

  private static String watchOf(String name) {
    return MAPS + "?watch=true&fieldSelector=metadata.name%3D" + name;
  }

  @Test
  void onlyTheTokenLetsAClientIn() {
    assertThat(client.send(ApiRequest.get(MAPS + "/from-setup")).code()).isEqualTo(200);
    assertThat(client.withToken("").send(ApiRequest.get("/version")).code()).isEqualTo(401);
    assertThat(client.withToken("guess").send(ApiRequest.get(MAPS)).object().text("reason")).isEqualTo("Unauthorized");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theKubeconfigIsPrivate() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("new/kubeconfig"))))
        .isEqualTo("rw-------");
  }

  @Test
  void anotherClustersKubeconfigIsLeftAlone() throws IOException {
    String theirs = "clusters:\n- name: production\n  cluster:\n    server: https://127.0.0.1:1\n";
    Path file = Files.writeString(folder.resolve("theirs"), theirs);
    assertThatThrownBy(() -> HttpCluster.start(HttpCluster.Options.writing(file)))
        .hasMessageContaining("another cluster");
    assertThat(file).hasContent(theirs);
  }

  @Test
  void aTakenPortIsNamedAndNoKubeconfigIsWritten() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      Path file = folder.resolve("never");
      assertThatThrownBy(() -> HttpCluster.start(HttpCluster.Options.writing(file).withPort(taken.getLocalPort())))
          .isInstanceOf(IOException.class).hasMessageContaining(":" + taken.getLocalPort());
      assertThat(file).doesNotExist();
    }
  }

  @Test
  void aBodyOverTheLimitIsRefused() {
    assertThat(client.send(ApiRequest.post(MAPS, map("big", "x".repeat(4 << 20)))).code()).isEqualTo(413);
    assertThat(client.send(ApiRequest.get(MAPS + "/big")).code()).isEqualTo(404);
  }

  @Test
  void warningsStayOnOneHeaderLine() {
    assertThat(client.send(ApiRequest.post(MAPS, map("warned", "").with("odd\r\nX-Injected: 1", 1))).warnings())
        .containsExactly("299 - \"unknown field \\\"odd??X-Injected: 1\\\"\"");
  }

  /** After packaging, this runs against the relocated copies of CEL and SnakeYAML. */
  @Test
  void aDefinitionInYamlHasItsRulesEnforced() {
    String definition = """
        metadata: {name: widgets.example.com}
        spec:
          group: example.com
          scope: Cluster
          names: {plural: widgets, kind: Widget}
          versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: {type: object, x-kubernetes-validations: [{rule: "self.metadata.name.matches('^w')"}]}
        """;
    client.send(new ApiRequest("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
        Map.of("content-type", "application/yaml"), new Body.Bytes(definition.getBytes(StandardCharsets.UTF_8))));
    assertThat(Stream.of("x", "w").map(name -> client.send(ApiRequest.post("/apis/example.com/v1/widgets",
        map(name, "").with("apiVersion", "example.com/v1").with("kind", "Widget"))).code())).containsExactly(422, 201);
  }

  @Test
  void aChunkedWatchStreamsAndEndsAtItsTimeout() {
    try (Stream<JsonObject> events = client.watch(watchOf("chunked") + "&timeoutSeconds=1")) {
      client.send(ApiRequest.post(MAPS, map("chunked", "")));
      assertThat(events.map(event -> event.text("type"))).containsExactly("ADDED");
    }
  }

  @Test
  void aWebSocketWatchSendsOneEventInEachMessage() throws InterruptedException {
    BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    WebSocket socket = client.http().newWebSocketBuilder().header("authorization", "Bearer " + client.token())
        .buildAsync(URI.create(cluster.address().toString().replace("https", "wss") + watchOf("socket")),
            new WebSocket.Listener() {
              @Override
              public CompletionStage<?> onText(WebSocket source, CharSequence text, boolean last) {
                messages.add(text.toString());
                source.request(1);
                return null;
              }
            })
        .join();
    client.send(ApiRequest.post(MAPS, map("socket", "")));
    client.send(ApiRequest.delete(MAPS + "/socket"));
    assertThat(Stream.of(messages.take(), messages.take()).map(text -> Json.parseObject(text).text("type")))
        .containsExactly("ADDED", "DELETED");
    socket.abort();
  }

  @Test
  void aWatcherThatNeverReadsIsDropped() throws IOException {
    try (Socket socket =
        client.tls().getSocketFactory().createSocket(cluster.address().getHost(), cluster.address().getPort())) {
      socket.getOutputStream()
          .write(("GET " + watchOf("flood") + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
              + client.token() + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
      assertThat(socket.getInputStream().read()).isEqualTo('H');
      client.send(ApiRequest.post(MAPS, map("flood", "x".repeat(1_000_000))));
      for (int i = 0; i < 60; i++) {
        client.send(new ApiRequest("PATCH", MAPS + "/flood",
            Map.of("content-type", ApiRequest.MERGE_PATCH, "accept",
                "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"),
            new Body.Tree(JsonObject.EMPTY.withPath(Json.of("v" + i), "data", "count"))));
      }
      assertThat(bytesUntilTheEnd(socket)).isLessThan(30_000_000);
    }
    assertThat(client.send(ApiRequest.delete(MAPS + "/flood")).code()).isEqualTo(200);
  }

  private static long bytesUntilTheEnd(Socket socket) throws IOException {
    socket.setSoTimeout(60_000);
    long count = 0;
    byte[] buffer = new byte[1 << 16];
    try {
      for (int read = 0; read >= 0; read = socket.getInputStream().read(buffer)) {
        count += read;
      }
      return count;
    } catch (SSLException | SocketException cutInMidRecord) {
      return count;
    }
  }

  @Test
  void clientsThatRetryOnConflictLoseNoUpdate() throws Exception {
    int clients = 32;
    // The soak profile raises this to 200.
    int additions = Integer.getInteger("additions", 10);
    client.send(ApiRequest.post(MAPS, map("counter", "0")));
    Callable<Integer> adder = () -> {
      int conflicts = 0;
      for (int done = 0; done < additions;) {
        JsonObject counter = client.send(ApiRequest.get(MAPS + "/counter")).object();
        long next = Long.parseLong(counter.object("data").text("k")) + 1;
        int code =
            client.send(ApiRequest.put(MAPS + "/counter", counter.withPath(Json.of("" + next), "data", "k"))).code();
        assertThat(code).isIn(200, 409);
        if (code == 200) {
          done++;
        } else {
          // Without a pause, nearly every attempt of so many clients would be wasted.
          Thread.sleep(additions * (2L + conflicts++ % 3));
        }
      }
      return conflicts;
    };
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    int conflicts = 0;
    for (Future<Integer> result : threads.invokeAll(Collections.nCopies(clients, adder))) {
      conflicts += result.get();
    }
    threads.shutdown();
    assertThat(conflicts).isPositive();
    assertThat(client.send(ApiRequest.get(MAPS + "/counter")).object().at("data", "k"))
        .isEqualTo(Json.of("" + clients * additions));
  }
}
