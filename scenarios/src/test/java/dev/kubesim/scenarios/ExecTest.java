package dev.kubesim.scenarios;

import static dev.kubesim.scenarios.OwnPod.seenIn;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Rules and handlers answer the commands that a controller runs in Pods, and give their logs. */
class ExecTest {
  private static String report(String rules, String published, String... commands) {
    return Trial.main("Hosted$Commander", commands).and("""
        setup: {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{name: sql, image: "db:1"}]}}
        cluster: {pods: [%s]}
        faults: []
        eventually: [{%s}]
        """.formatted(rules, published)).report(1);
  }

  @Test
  void theFirstAnswerThatFitsDecides() {
    assertThat(report("""
        {image: "db:*", log: "one\\ntwo", exec: [{command: "ping *", stdout: pong}]}, \
        {exec: [{command: "*", stderr: unknown, exitCode: 127}]}""",
        seenIn("default", "result0: '0:pong', result1: '127:unknown', log: \"two\\n\""), "ping a", "reboot"))
        .startsWith("HELD")
        .doesNotContain("no rule");
  }

  @Test
  void aHandlerKeepsItsState() {
    assertThat(report("{handler: dev.kubesim.fixtures.Hosted$Counter}",
        seenIn("default", "result1: '0:b is command 2', log: \"default/db ran 2\\n\""), "a", "b")).startsWith("HELD");
  }

  @Test
  void withNoAnswerACommandSucceedsAndIsNamed() {
    assertThat(report("", seenIn("default", "result0: '0:', log: ''") + "}, {cel: \"calls[0].args == ['touch', 'x']\"",
        "touch x"))
        .startsWith("HELD").contains("runs \"touch x\" in the container sql", "reads the log of the container sql");
  }

  @Test
  void aContainerThatIsNotRunningTakesNoCommand() {
    assertThat(report("{imageMissing: true}", seenIn("default", "refused: 'true'"), "touch x")).startsWith("HELD");
  }
}
