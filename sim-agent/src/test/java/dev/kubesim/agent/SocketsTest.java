package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Sockets;
import dev.kubesim.agent.internal.Outside;
import dev.kubesim.agent.internal.SimProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocketsTest {
  @Test
  void blockingSocketsTimeOutEndAndBreakAsRealOnesDo() {
    assertThat(Harness.run(Sockets.class, "blocking")).startsWith("BindException: Address already in use", "true",
        "SocketTimeoutException: Read timed out", "PT1M", "7", "-1", "SocketException: Connection reset",
        "ConnectException: Connection refused");
  }

  @Test
  void channelsAreSelectedWhenTheyAreReady() {
    assertThat(Harness.run(Sockets.class, "selecting")).startsWith("0 0 null", "acceptable true", "1", "1 true 3",
        "false", "ClosedByInterruptException", "true true");
  }

  @Test
  void aWriterWaitsForASlowReader() {
    assertThat(Harness.run(Sockets.class, "bulk")).startsWith("5 true");
  }

  @Test
  void theJdksClientsReachItsServerInVirtualTimeAndOnOneSchedule() {
    Set<Long> schedules = new HashSet<>();
    for (int i = 0; i < 3; i++) {
      try (Harness harness = new Harness(1)) {
        harness.launch("one", Sockets.class, "http");
        assertThat(harness.runFor(Duration.ofMinutes(5))).startsWith("/a", "0", "/b", "0",
            "HttpTimeoutException: request timed out", "20", "/later", "/c", "/d");
        schedules.add(harness.machine.schedule());
      }
    }
    assertThat(schedules).hasSize(1);
  }

  @Test
  void aProcessReachesAnotherUntilThatDies() {
    try (Harness harness = new Harness(1)) {
      SimProcess server = harness.launch("server", Sockets.class, "serve");
      for (String path : new String[]{"/alive", "/dead"}) {
        harness.runFor(Duration.ofSeconds(1));
        harness.launch("client", Sockets.class, "call", "http://peer.test" + path).network()
            .setOutside(new Peer(new Outside.Route.Forwarded(server, 8080)));
        harness.runFor(Duration.ofSeconds(1));
        server.kill();
      }
      assertThat(harness.lines).containsSubsequence("/alive", "ConnectException: Connection refused");
    }
  }

  @Test
  void aConnectionThatNobodyAnswersTimesOutOnTheVirtualClock() {
    try (Harness harness = new Harness(1)) {
      harness.launch("one", Sockets.class, "unanswered").network().setOutside(new Peer(new Outside.Route.Dropped()));

      assertThat(harness.runFor(Duration.ofMinutes(1))).contains("Connect timed out", "PT30S");
    }
  }

  /** Leads only to {@code peer.test:80}. */
  private record Peer(Outside.Route route) implements Outside {
    @Override
    public Route route(String host, int port) {
      return (host + ":" + port).equals("peer.test:80") ? route : new Route.Unknown();
    }

    @Override
    public X509Certificate authority() {
      throw new AssertionError("there is no TLS here");
    }
  }

  @Test
  void aProcessSeesItsOwnAddressAndNoneOfTheMachines() {
    try (Harness harness = new Harness(1)) {
      harness.launch("one", Sockets.class, "identity").network().setAddress("10.1.2.3");
      assertThat(harness.runFor(Duration.ofSeconds(1))).startsWith("one/10.1.2.3", "eth0 /10.1.2.3 false",
          "lo /127.0.0.1 true");
    }
  }

  @Test
  void aRealListenerIsNeverReached() throws IOException {
    try (ServerSocketChannel real = ServerSocketChannel.open()) {
      real.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
      int port = real.socket().getLocalPort();
      assertThat(Harness.run(Sockets.class, "sidecar", Integer.toString(port)))
          .startsWith("unsupported: a connection to localhost:" + port);
      assertThat(real.accept()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({"udp, a UDP socket", "unix, a Unix domain socket"})
  void whatIsNotTcpFailsByName(String program, String name) {
    assertThat(Harness.run(Sockets.class, program)).startsWith("unsupported: " + name);
  }
}
