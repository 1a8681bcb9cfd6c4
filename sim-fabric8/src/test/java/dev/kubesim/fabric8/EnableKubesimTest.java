package dev.kubesim.fabric8;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget.Verb;
import dev.kubesim.apiserver.admission.AdmissionDenied;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.runtime.Cancellable;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnableKubesim
class EnableKubesimTest {
  private static final int PATIENCE_SECONDS = 60;

  KubernetesClient client;

  private static ConfigMap settings(String name) {
    return new ConfigMapBuilder().withNewMetadata().withName(name).endMetadata().addToData("colour", "red").build();
  }

  @RepeatedTest(2)
  void eachTestHasAFreshClusterThatItsParametersShare(KubernetesClient other) {
    client.resource(settings("once")).create();
    assertThat(other.configMaps().withName("once").get().getData()).containsEntry("colour", "red");
  }

  @Test
  void appliesOnTheServerAndRefusesAStaleWrite() {
    ConfigMap stale = client.resource(settings("a")).fieldManager("one").serverSideApply();
    ConfigMap blue = new ConfigMapBuilder(settings("a")).addToData("colour", "blue").build();
    assertThatThrownBy(() -> client.resource(blue).fieldManager("two").serverSideApply())
        .hasMessageContaining("conflict");
    client.resource(blue).fieldManager("two").forceConflicts().serverSideApply();
    assertThatThrownBy(() -> client.resource(stale).update())
        .isInstanceOfSatisfying(KubernetesClientException.class, e -> assertThat(e.getCode()).isEqualTo(409));
  }

  @Test
  void aCrashOfABuiltInControllerFailsTheTest() {
    CountDownLatch crashed = new CountDownLatch(1);
    TestCluster cluster = TestCluster.start();
    // The server turns a hook's exception into a refusal. An error goes on, into the controller that made the request.
    cluster.hooks().validating("broken", request -> {
      if (request.type().kind().equals("ServiceAccount")) {
        crashed.countDown();
        throw new StackOverflowError("made up");
      }
    });
    cluster.newClient().resource(new NamespaceBuilder().withNewMetadata().withName("shop").endMetadata().build())
        .create();

    assertThatThrownBy(() -> {
      crashed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
      cluster.close();
    }).isInstanceOf(AssertionError.class).hasMessageContainingAll("controllers crashed", "made up");
  }

  @Test
  void aCrashOfTheServerFailsTheTestThoughItsClientExpectedAFailure() {
    TestCluster cluster = TestCluster.startWithoutControllers();
    Cancellable hook = cluster.hooks().validating("broken", request -> {
      throw new StackOverflowError("made up");
    });
    KubernetesClient own = cluster.newClient();
    own.getConfiguration().setRequestRetryBackoffLimit(0);

    assertThatThrownBy(() -> own.resource(settings("a")).create()).isInstanceOf(KubernetesClientException.class);
    hook.cancel();

    assertThatThrownBy(cluster::close).isInstanceOf(AssertionError.class).hasMessageContaining("made up");
  }

  @Test
  void hooksChangeAndRefuseWritesUntilTheyAreCancelled(TestCluster cluster) {
    cluster.hooks().mutating("paint", request -> request.type().kind().equals("ConfigMap")
        ? request.object().withPath(Json.of("green"), "data", "colour")
        : request.object());
    Cancellable closed = cluster.hooks().validating("closed", request -> {
      if (Metadata.name(request.object()).equals("late")) {
        throw new AdmissionDenied("closed for the night");
      }
    });
    assertThatThrownBy(() -> client.resource(settings("late")).create()).hasMessageContaining("closed for the night");
    closed.cancel();
    assertThat(client.resource(settings("late")).create().getData()).containsEntry("colour", "green");
  }

  @Test
  void aHookConvertsBetweenVersions(TestCluster cluster) {
    client.resource("""
        apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: {name: dials.example.com}
        spec:
          group: example.com
          scope: Cluster
          names: {plural: dials, kind: Dial}
          versions:
          - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
          - name: v2
            served: true
            storage: false
            schema: {openAPIV3Schema: {type: object, properties: {unit: {type: string}}}}
        """).create();
    cluster.hooks().conversion("dials.example.com", (dial, apiVersion) -> dial.with("unit", "volts"));
    client.resource("apiVersion: example.com/v1\nkind: Dial\nmetadata: {name: a}\n").create();
    assertThat(client.raw("/apis/example.com/v2/dials/a")).contains("volts");
  }

  @Test
  void runsPodsAndCollectsGarbage() {
    ConfigMap owner = client.resource(settings("owner")).create();
    var pod = new PodBuilder().withNewMetadata().withName("web").withNamespace("default").endMetadata().withNewSpec()
        .addNewContainer()
        .withName("web").withImage("web").endContainer().endSpec().build();
    pod.addOwnerReference(owner);
    client.resource(pod).create();
    assertThat(client.pods().withName("web").waitUntilReady(PATIENCE_SECONDS, TimeUnit.SECONDS).getSpec().getNodeName())
        .isNotEmpty();
    client.resource(owner).delete();
    assertThat(client.pods().withName("web").waitUntilCondition(Objects::isNull, PATIENCE_SECONDS, TimeUnit.SECONDS))
        .isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWatcherThatCallsBackSeesEveryChangeInOrder(boolean overHttp) throws InterruptedException {
    client.getConfiguration().setOnlyHttpWatches(overHttp);
    BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    client.configMaps().watch(new Watcher<>() {
      @Override
      public void eventReceived(Action action, ConfigMap object) {
        seen.add(client.resource(object).get().getMetadata().getName());
      }

      @Override
      public void onClose(WatcherException cause) {
        seen.add(cause.toString());
      }
    });
    List<String> names = IntStream.range(0, 30).mapToObj(i -> "map-" + i).toList();
    names.forEach(name -> client.resource(settings(name)).create());
    List<String> heard = new ArrayList<>();
    while (heard.size() < names.size()) {
      heard.add(Objects.requireNonNull(seen.poll(PATIENCE_SECONDS, TimeUnit.SECONDS)));
    }
    assertThat(heard).isEqualTo(names);
  }

  @Test
  void chosenRequestsFailWithoutEffect(TestCluster cluster) {
    client.resource(settings("a")).create();
    client.resource(settings("b")).create();
    cluster.fail(FailRequests.to(Verb.DELETE, "configmaps").named("a").with(403).times(1));
    assertThat(client.configMaps().withName("b").delete()).hasSize(1);
    assertThatThrownBy(() -> client.configMaps().withName("a").delete()).isInstanceOfSatisfying(
        KubernetesClientException.class, e -> assertThat(e.getStatus().getReason()).isEqualTo("Forbidden"));
    assertThat(client.configMaps().withName("a").delete()).hasSize(1);
  }

  @Nested
  @EnableKubesim(controllers = false)
  class WithAStaticField {
    static KubernetesClient shared;

    @RepeatedTest(2)
    void testsShareAClusterEvenIfOneClosesItsClient(RepetitionInfo repetition) {
      shared.resource(new NamespaceBuilder().withNewMetadata().withGenerateName("test-").addToLabels("by", "test")
          .endMetadata().build()).create();
      assertThat(client.namespaces().withLabel("by").list().getItems()).hasSize(repetition.getCurrentRepetition());
      assertThat(shared.nodes().list().getItems()).isEmpty();
      shared.close();
    }
  }
}
