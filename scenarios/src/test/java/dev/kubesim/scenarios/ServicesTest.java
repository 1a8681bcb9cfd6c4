package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.fixtures.Callers;
import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServicesTest {
  private static final String COUNTER = Callers.Counter.class.getName();

  private static Trial calling(String client, String... urls) {
    return Trial.main("Callers", client, "'" + String.join("', '", urls) + "'").and("""
        cluster: {controllers: false}
        services: [{host: "*.example.test", class: %1$s}, {host: own.example.test, class: %1$s}]
        """.formatted(COUNTER));
  }

  private static String answers(String expected) {
    return "matches: {kind: ConfigMap, metadata: {name: answers}, data: {value: '" + expected + "'}}";
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "connection"})
  void aServiceAnswersHttpAndHttpsOnAnyPortAndItsRequestsAreInCalls(String client) {
    assertThat(calling(client, "http://a.example.test/", "https://b.example.test:8443/x?y=1",
        "https://b.example.test:8443/", "https://own.example.test/").and("""
            faults: []
            eventually:
              - %s
              - cel: >-
                  calls.size() == 4 && calls[1].method == 'POST' && calls[1].host == 'b.example.test'
                  && calls[1].path == '/x' && calls[1].query == 'y=1' && calls[1].body == 'hello'
                  && calls[1].headers['x-key'] == 'k' && calls[1].status == 200
            """.formatted(answers("1 2 3 1"))).report(2)).startsWith("HELD");
  }

  @Test
  void repeatingAWriteIsAdvisedAgainstButPollingIsNot() {
    String rest = "faults: []\nservices: [{host: a.test, class: " + COUNTER + "}]";

    assertThat(Trial.main("Poller", "PUT", "'http://a.test/x'").and(rest).report(1))
        .contains("calls PUT a.test/x when nothing has changed");
    assertThat(Trial.main("Poller", "GET", "'http://a.test/x'").and(rest).report(1)).startsWith("HELD")
        .doesNotContain("advice");
  }

  @Test
  void aServiceOutlivesARestart() {
    assertThat(calling("client", "https://a.example.test/")
        .and("faults: []\nsteps: [settle: {}, restart: {}]\neventually: [" + answers("2") + "]").report(1))
        .startsWith("HELD");
  }

  @Test
  void aHandlerThatFailsGives500AndAWarning() {
    assertThat(calling("client", "http://a.example.test/throw", "http://a.example.test/forget")
        .and("faults: []\nsteps: [wait: 2m]\neventually: [" + answers("500 500") + "]").report(1)).startsWith("HELD")
        .contains("the handler of a.example.test threw IllegalStateException: on purpose",
            "returned without finishing its response");
  }

  @ParameterizedTest
  @CsvSource({"fakeError, 503, 0", "fakeLostReply, broken, 1"})
  void aFaultFailsARequestBeforeOrAfterItsEffect(String fault, String answer, int calls) {
    String rule = "!configmaps.exists(it, it.data.value == '" + answer + "' && calls.size() == " + calls + ")";

    assertThat(calling("client", "https://a.example.test/")
        .and("faults: [" + fault + "]\nalways: [{name: unharmed, cel: \"" + rule + "\"}]").report(10))
        .startsWith("FAILED trial: check \"unharmed\"").contains("call of POST a.example.test/");
  }

  @ParameterizedTest
  @CsvSource({"binary, not HTTP/1.1", "distrustful, certificate"})
  void aClientThatCannotTalkToAServiceFailsByName(String client, String why) {
    assertThat(calling(client, "https://a.example.test:5432/").report(1))
        .containsPattern("^INCONCLUSIVE .*cannot talk to a.example.test:5432: .*" + why);
  }

  @Test
  void anyOtherHostFailsByName() {
    assertThat(calling("client", "https://elsewhere.test/").report(1))
        .containsPattern("^INCONCLUSIVE .*not simulated: a connection to elsewhere.test:443");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {host: "https://a.test", class: a.B}       | with no scheme, port or path
      {host: a.test, class: a.B}                 | class a.B is not on the class path
      {host: a.test, class: java.lang.String}    | must implement com.sun.net.httpserver.HttpHandler
      {host: kubernetes.default.svc, class: a.B} | already answers for kubernetes.default.svc
      """)
  void aMistakeIsNamed(String service, String message) {
    assertThatThrownBy(() -> Trial.main("Callers", "client").and("services: [" + service + "]").report(1))
        .isInstanceOf(BadScenarioException.class).hasMessageContaining(message);
  }

  @SimTest(seeds = 2)
  void aJavaTestAddsAServiceAndReadsIt(Simulation sim) {
    sim.main(Callers.class, "client", "https://a.test/x").service("a.test", Callers.Counter.class).faults()
        .eventually(cluster -> {
          assertThat(cluster.fake(Callers.Counter.class).requests()).isEqualTo(1);
          assertThat(cluster.calls().getFirst().args()).containsExactly("/x", "hello");
        }).run();
  }
}
