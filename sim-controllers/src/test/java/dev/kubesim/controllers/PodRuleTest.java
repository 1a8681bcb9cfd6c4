package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.held;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.controllers.internal.pods.Pods;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodRuleTest {
  private static final String INIT = "'initContainers': [{'name': 'first', 'image': 'init:%s'%s}]";

  private final TestCluster cluster = new TestCluster(1);

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      1       | Always    | Running ready running 0
      1       | OnFailure | Succeeded Completed 0
      1       | Never     | Succeeded Completed 0
      fail    | Always    | Running CrashLoopBackOff 4
      fail    | OnFailure | Running CrashLoopBackOff 4
      fail    | Never     | Failed Error 0
      unready | Never     | Running running 0
      missing | Always    | Pending ImagePullBackOff 0
      """)
  void byDefaultTheTagDecides(String tag, String restartPolicy, String expected) {
    JsonObject pod =
        start("'restartPolicy': '%s', 'containers': [{'name': 'main', 'image': 'a:%s'}]".formatted(restartPolicy, tag));
    assertThat(after(12, pod)).isEqualTo(expected);
  }

  @Test
  void aRulesContainerRestartsAtOnceAndThenAfterTenAndTwentySeconds() {
    cluster.startControlPlane(List.of(PodRule.ANY.withExitCode(1)));
    JsonObject pod = cluster.create(pod("web", ""));
    assertThat(Stream.of(9, 5, 15, 5).map(seconds -> after(seconds, pod))).containsExactly(
        "Running CrashLoopBackOff 1", "Running CrashLoopBackOff 2", "Running CrashLoopBackOff 2",
        "Running CrashLoopBackOff 3");
  }

  @Test
  void aRuleTimesEachStage() {
    JsonObject pod = start("", PodRule.forImage("other:*").withImageMissing(true), PodRule.forSelector("app=shop")
        .withStartup(seconds(10)).withReadyAfter(seconds(20)).withRunTime(seconds(60)).withExitCode(3));
    assertThat(Stream.of(9, 2, 20, 38, 2, 64, 6).map(seconds -> after(seconds, pod))).containsExactly(
        "Pending ContainerCreating 0",
        "Running running 0", "Running ready running 0", "Running ready running 0", "Running running 1",
        "Running CrashLoopBackOff 1", "Running running 2");
  }

  @Test
  void aContainerThatOutlastsItsGracePeriodIsKilled() {
    cluster.startControlPlane(List.of(PodRule.ANY.withShutdown(seconds(600))));
    JsonObject pod = cluster.create(held(pod("web", "")));
    cluster.pass(2);
    cluster.delete(pod);
    assertThat(List.of(after(29, pod), after(2, pod))).containsExactly("Running ready running 0", "Failed Error 0");
    assertThat(container(pod).at("state", "terminated", "exitCode")).isEqualTo(Json.of(137));
  }

  @Test
  void anInitContainerHoldsTheOthersBack() {
    JsonObject pod = start(INIT.formatted("1", ""), PodRule.forImage("init:*").withRunTime(seconds(30)));
    assertThat(List.of(after(29, pod), after(3, pod))).containsExactly("Pending PodInitializing 0",
        "Running ready running 0");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      fail | ""                          | Never  | Failed PodInitializing 0
      fail | ""                          | Always | Pending PodInitializing 0
      1    | , 'restartPolicy': 'Always' | Never  | Succeeded Completed 0
      """)
  void aFailedInitContainerStopsAPodAndASidecarKeepsNoneAlive(String tag, String fields, String policy,
      String expected) {
    assertThat(after(20, start(INIT.formatted(tag, fields) + ", 'restartPolicy': '" + policy + "'")))
        .isEqualTo(expected);
  }

  @Test
  void aPodWaitsForItsSecretAndThenForAKeyOfItsConfigMap() {
    JsonObject pod = start("""
        'volumes': [{'name': 'tls', 'secret': {'secretName': 'cert'}},
                    {'name': 'extra', 'configMap': {'name': 'extra', 'optional': true}}],
        'containers': [{'name': 'main', 'image': 'a:1', 'env': [
          {'name': 'MODE', 'valueFrom': {'configMapKeyRef': {'name': 'settings', 'key': 'mode'}}}]}]""");
    JsonObject settings = cluster.create(configMap("settings"));
    assertThat(after(600, pod)).isEqualTo("Pending ContainerCreating 0");
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
    cluster.create(named("v1", "Secret", "cert"));
    assertThat(after(2, pod)).isEqualTo("Pending CreateContainerConfigError 0");
    cluster.patch(settings, "{'data': {'mode': 'fast'}}");
    assertThat(after(2, pod)).isEqualTo("Running ready running 0");
    assertThat(cluster.events(pod)).contains(
        "kubelet FailedMount: MountVolume.SetUp failed for volume \"tls\" : secret \"cert\" not found",
        "kubelet Failed: Error: couldn't find key mode in ConfigMap default/settings");
  }

  @Test
  void aPodFailsAtItsDeadline() {
    JsonObject pod = start("'activeDeadlineSeconds': 20");
    assertThat(List.of(after(19, pod), after(3, pod))).containsExactly("Running ready running 0", "Failed Error 0");
    assertThat(cluster.current(pod).object("status").text("reason")).isEqualTo("DeadlineExceeded");
  }

  @Test
  void refusesNonsense() {
    assertThatIllegalArgumentException().isThrownBy(() -> PodRule.ANY.withExitCode(256))
        .withMessageContaining("exitCode");
    assertThatIllegalArgumentException().isThrownBy(() -> PodRule.ANY.withRunTime(seconds(-1)))
        .withMessageContaining("runTime");
    assertThatIllegalArgumentException().isThrownBy(() -> NodeManifest.ready("a", Map.of(), List.of("gpu"), Map.of()))
        .withMessageContaining("key:Effect");
  }

  private JsonObject start(String specFields, PodRule... rules) {
    cluster.startControlPlane(List.of(rules));
    return cluster.create(pod("web", specFields));
  }

  /** The phase, readiness, and the main container's state and restarts. */
  private String after(int seconds, JsonObject pod) {
    cluster.pass(seconds);
    JsonObject state = container(pod).object("state");
    String reason = state.object(state.nameAt(0)).text("reason");
    return Pods.phase(cluster.current(pod)) + (Pods.isReady(cluster.current(pod)) ? " ready " : " ")
        + (reason.isEmpty() ? state.nameAt(0) : reason) + " " + container(pod).get("restartCount");
  }

  private JsonObject container(JsonObject pod) {
    return cluster.current(pod).object("status").array("containerStatuses").objects().get(0);
  }

  private static Duration seconds(int count) {
    return Duration.ofSeconds(count);
  }
}
