package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Looking into a saved failure, and stopping a search. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplayTest extends CommandTests {
  private static final Path SAVED = Path.of("target", "replay-test");
  private static Path replay;

  @BeforeEach
  void saveAFailureOnce() throws IOException {
    if (replay == null) {
      Printed run =
          kubesim("run", scenario("breaks", BUILTIN, TWO_PODS, ONE_POD), "--runs", 1, "--json", "--out", SAVED);
      replay = Path.of(Json.parseObject(run.out()).array("scenarios").objects().getFirst().text("replayFile"));
    }
  }

  @Test
  void anEventPastTheEndIsRefused() {
    assertRefused(kubesim("replay", replay, "--until", 99_999), "there is no event 99999");
  }

  @Test
  void theClusterIsServedAsItWasAtAnEvent() throws Exception {
    int firstPod = Json.parseObject(Files.readString(replay)).array("trace").items().stream().map(Json::toString)
        .filter(line -> line.matches(".*POST \\S+/pods.*"))
        .map(line -> Integer.parseInt(line.replaceAll("^\\D*(\\d+).*", "$1")))
        .findFirst().orElseThrow();
    Path kubeconfig = folder.resolve("kubeconfig");

    Process serving = start("replay", replay, "--until", firstPod, "--serve", "--kubeconfig", kubeconfig);
    try {
      assertThat(readUntil(serving, kubeconfig.toString())).contains("Stopped at event " + firstPod);
      assertThat(get(Files.readString(kubeconfig), "/api/v1/pods").array("items").objects()).singleElement()
          .satisfies(pod -> assertThat(pod.object("spec").text("nodeName")).isEmpty());
    } finally {
      serving.destroy();
    }
  }

  private static JsonObject get(String kubeconfig, String path) throws Exception {
    UnaryOperator<String> value = key -> kubeconfig.replaceAll("(?s).*\\b" + key + "\"?: *\"?([^\\s\",]+).*", "$1");
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null);
    trusted.setCertificateEntry("cluster", CertificateFactory.getInstance("X.509")
        .generateCertificate(
            new ByteArrayInputStream(Base64.getDecoder().decode(value.apply("certificate-authority-data")))));
    TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    try (HttpClient client = HttpClient.newBuilder().sslContext(tls).build()) {
      return Json.parseObject(client.send(HttpRequest.newBuilder(URI.create(value.apply("server") + path))
          .header("Authorization", "Bearer " + value.apply("token")).build(), HttpResponse.BodyHandlers.ofString())
          .body());
    }
  }

  @Test
  void ctrlCReportsWhatWasFoundAndLeavesNoWorker() throws Exception {
    scenario("a-breaks", BUILTIN, TWO_PODS, ONE_POD);
    scenario("b-goes-on", BUILTIN, TWO_PODS);
    Process search = start("run", folder, "--runs", 1_000_000, "--fail-fast", "--out", folder.resolve("out"));
    readUntil(search, "FAILED a-breaks");
    List<ProcessHandle> workers = search.descendants().toList();

    search.toHandle().destroy();

    assertThat(search.inputReader().lines()).anyMatch(line -> line.contains("b-goes-on"));
    assertThat(search.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("out/report/summary.md")).content().contains("a-breaks", "b-goes-on");
    assertThat(workers).isNotEmpty()
        .allSatisfy(worker -> assertThat(worker.onExit()).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void breakpointsDoNotChangeTheRun() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process debugged = start("replay", replay, "--debug", "--debug-port", port);
    try {
      readUntil(debugged, "Waiting for a debugger");
      assertThat(Debugger.stopAt(port, "dev.kubesim.controllers.internal.replicaset.ReplicaSetController", "reconcile"))
          .isPositive();
      assertThat(readUntil(debugged, "under the debugger")).contains("was identical");
      assertThat(debugged.waitFor()).isEqualTo(1);
    } finally {
      debugged.destroy();
    }
  }
}
