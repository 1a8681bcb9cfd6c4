package dev.kubesim.engine.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class HttpSessionTest {
  private final EventLoop loop = new EventLoop();
  private final List<IOException> problems = new ArrayList<>();
  private final Pipe client = Pipe.connect(loop, 1000);

  private void serve(BiConsumer<HttpRequest, Responder> handler) {
    HttpSession.serve(client.peer, () -> Tls.server("one.test", Choices.of(1)), handler, problems::add);
  }

  private void echo() {
    serve((request, responder) -> responder.respond(new HttpResponse(200, Map.of(), request.body())));
  }

  private String send(String text) {
    client.write(Wire.ascii(text));
    loop.runFor(Duration.ofSeconds(1));
    return client.peer.text();
  }

  private HttpOutcome call(Security security) {
    List<HttpOutcome> outcomes = new ArrayList<>();
    new HttpCall(client, 443, security, HttpRequest.get("/"), Choices.of(2), outcomes::add);
    loop.runFor(Duration.ofSeconds(1));
    assertThat(outcomes).hasSize(1);
    return outcomes.getFirst();
  }

  @Test
  void requestsOnOneConnectionAreAnsweredInTurn() {
    echo();

    assertThat(send("POST / HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"))
        .isEqualTo("HTTP/1.1 100 Continue\r\n\r\n");
    assertThat(send("2;x=y\r\nab\r\n1\r\nc\r\n0\r\n\r\nPUT / HTTP/1.1\r\nContent-Length: 1\r\n\r\nd")).endsWith(
        "HTTP/1.1 200 OK\r\ncontent-length: 3\r\n\r\nabcHTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\nd");
    assertThat(client.peer.isClosed()).isFalse();
  }

  @Test
  void aBodyPastTheLimitIsRefusedBeforeItIsSent() {
    echo();

    assertThat(send("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n")).startsWith("HTTP/1.1 400")
        .endsWith("a body is larger than 64 MiB");
  }

  @Test
  void aWebSocketAnswersAPingAndTellsWhenItsClientLeaves() {
    List<String> heard = new ArrayList<>();
    serve((_, responder) -> responder.open("text/plain", () -> heard.add("left")));

    // The key and its answer are the example in RFC 6455.
    assertThat(send("GET / HTTP/1.1\r\nUpgrade: websocket\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"))
        .startsWith("HTTP/1.1 101").contains("sec-websocket-accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
    assertThat(send("\u0089\u0081\u0001\u0002\u0003\u0004b")).endsWith("\u008a\u0001c");
    assertThat(heard).isEmpty();
    send("\u0088\u0080\u0001\u0002\u0003\u0004");
    assertThat(heard).containsExactly("left");
  }

  @Test
  void aCertificateForAnotherNameFails() {
    echo();

    assertThat(call(new Security.Verified("other.test", ""))).isInstanceOfSatisfying(HttpOutcome.TlsFailed.class,
        failed -> assertThat(failed.why()).contains("other.test"));
    assertThat(problems).hasSize(1);
  }

  @Test
  void aCertificateFromOutsideTheBundleFails() {
    echo();

    assertThat(call(new Security.Verified("one.test", Certificates.issuePem(List.of("other.test")).certificate())))
        .isInstanceOf(HttpOutcome.TlsFailed.class);
  }

  @Test
  void aProbeTrustsAnyCertificate() {
    echo();

    assertThat(call(Security.UNVERIFIED)).isInstanceOf(HttpOutcome.Answered.class);
  }

  @Test
  void aResetIsNoAnswer() {
    serve((_, responder) -> responder.abort());

    assertThat(call(Security.UNVERIFIED)).isEqualTo(new HttpOutcome.Broken("connection reset by peer"));
  }

  @Test
  void theSameSeedGivesTheSameCiphertext() {
    HttpSessionTest other = new HttpSessionTest();
    for (HttpSessionTest test : List.of(this, other)) {
      test.echo();
      test.call(Security.UNVERIFIED);
    }

    assertThat(client.peer.text()).isNotEmpty().isEqualTo(other.client.peer.text());
  }
}
