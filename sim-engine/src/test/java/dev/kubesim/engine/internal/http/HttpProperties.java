package dev.kubesim.engine.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Messages mean the same wherever the network cuts them. */
class HttpProperties {
  @Property(tries = 30, seed = "1")
  void aBodyComesBackWhole(@ForAll @Size(max = 40_000) byte[] body, @ForAll @IntRange(min = 1, max = 5000) int piece,
      @ForAll boolean secure, @ForAll boolean streamed) {
    EventLoop loop = new EventLoop();
    Pipe client = Pipe.connect(loop, piece);
    HttpSession.serve(client.peer, () -> Tls.server("echo.test", Choices.of(1)), (request, responder) -> {
      if (streamed) {
        responder.open("text/plain", () -> {});
        responder.send(request.body());
        responder.finish();
      } else {
        responder.respond(new HttpResponse(200, Map.of(), Wire.join(request.body(), Wire.ascii("\n"))));
      }
    }, _ -> {});
    List<HttpOutcome> outcomes = new ArrayList<>();

    new HttpCall(client, 443, secure ? new Security.Verified("echo.test", "") : Security.PLAIN,
        new HttpRequest("POST", "/", Map.of("host", "echo.test"), body), Choices.of(2), outcomes::add);
    loop.runFor(Duration.ofSeconds(1));

    assertThat(outcomes).singleElement().isInstanceOfSatisfying(HttpOutcome.Answered.class,
        answered -> assertThat(answered.response().body()).isEqualTo(Wire.join(body, Wire.ascii("\n"))));
  }

  @Property(tries = 100, seed = "1")
  void aFrameIsReadOnceItIsWhole(@ForAll @IntRange(max = 70_000) int length, @ForAll @IntRange(max = 70_000) int cut)
      throws ProtocolException {
    byte[] payload = new byte[length];
    new Random(length).nextBytes(payload);
    byte[] bytes = new Frame(Frame.BINARY, payload).toBytes();
    Inbox inbox = new Inbox();

    inbox.add(Arrays.copyOf(bytes, cut % bytes.length));
    assertThat(Frame.read(inbox)).isNull();
    inbox.add(Arrays.copyOfRange(bytes, cut % bytes.length, bytes.length));

    assertThat(Objects.requireNonNull(Frame.read(inbox)).payload()).isEqualTo(payload);
    assertThat(inbox.size()).isZero();
  }

  @Property(tries = 200, seed = "1")
  void bytesThatAreNotHttpNeverReachAHandler(@ForAll @Size(min = 1, max = 200) byte[] noise) {
    EventLoop loop = new EventLoop();
    Pipe client = Pipe.connect(loop, 7);
    List<HttpRequest> handled = new ArrayList<>();
    HttpSession.serve(client.peer, () -> Tls.server("echo.test", Choices.of(1)), (request, _) -> handled.add(request),
        _ -> {});

    client.write(Wire.join(noise, Wire.ascii("\r\n\r\n")));
    client.close();
    loop.runFor(Duration.ofSeconds(1));

    assertThat(handled).isEmpty();
    assertThat(client.peer.isClosed()).isTrue();
  }
}
