package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kit as someone who writes a controller on it sees it. */
class KitTest {
  private static final ResourceType MAPS = new ResourceType("", "v1", "ConfigMap", "configmaps", true);

  private final TestCluster cluster = new TestCluster(1);
  private final List<String> reconciled = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"false, 0, 1, 39", "true, 0, 1, 2", "true, 0, 4, 8", "false, 340, 1, 39", "true, 340, 1, 2"})
  void aChangeOvertakesAListOrResyncOnlyInAPriorityQueue(boolean priority, int afterSeconds, int workers, int turn) {
    IntStream.range(10, 50).forEach(i -> cluster.create(configMap("map-" + i)));
    start((manager, args) -> manager.controller(
        manager.informer(MAPS, Informer.Options.DEFAULT.withResync(Duration.ofSeconds(340))),
        Controller.Options.DEFAULT.withWorkers(workers).withPriorityQueue(priority), reconcile -> {
          reconciled.add(Metadata.name(reconcile.subject()));
          reconcile.spend(Duration.ofSeconds(2), () -> reconcile.finish(Result.DONE));
        }));
    cluster.pass(afterSeconds + 3);
    cluster.patch(Manifests.in("default", configMap("map-49")), "{'data': {'a': 'b'}}");
    cluster.pass(100);
    assertThat(reconciled.subList(afterSeconds == 0 ? 0 : 40, reconciled.size())).hasSize(40).element(turn)
        .isEqualTo("map-49");
  }

  @Test
  void readingAKindWithNoInformerStartsOneAndWaits() {
    readPods(Manager.MissingInformer.START);
    assertThat(reconciled).containsExactly("web");
  }

  @Test
  void readingAKindWithNoInformerFailsByNameIfSoConfigured() {
    JsonObject subject = readPods(Manager.MissingInformer.FAIL);
    assertThat(reconciled).isEmpty();
    assertThat(cluster.events(subject)).containsExactly("mine ResourceNotCached: v1 Pod is not cached");
  }

  @Test
  void refusesAControllerWithNoWorkers() {
    assertThatIllegalArgumentException().isThrownBy(() -> Controller.Options.DEFAULT.withWorkers(0))
        .withMessageContaining("1 worker");
  }

  private JsonObject readPods(Manager.MissingInformer policy) {
    cluster.create(pod("web", ""));
    JsonObject subject = cluster.create(configMap("settings"));
    start((manager, args) -> {
      manager.onMissingInformer(policy);
      manager.controller(manager.informer(MAPS), Controller.Options.DEFAULT,
          reconcile -> reconcile.read(Pods.TYPE, pods -> {
            pods.list().forEach(pod -> reconciled.add(Metadata.name(pod)));
            reconcile.finish(Result.DONE);
          }));
    });
    cluster.pass(1);
    return subject;
  }

  private void start(ControllerDefinition definition) {
    Manager.start("mine", definition, List.of(),
        new ControllerContext(cluster.timers, cluster.direct(), cluster.choices));
  }
}
