package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.in;
import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The Events of built-in controllers are written only when somebody reads them, and no reader can tell. */
class EventBacklogProperties {
  private static final String EVENTS = "/api/v1/namespaces/default/events";
  private static final String ADMISSION = "admissionregistration.k8s.io/v1";

  /** Scales Pods that start, crash or cannot be placed, for long enough that Events repeat and are dropped. */
  private static TestCluster churned(long seed, Consumer<TestCluster> beforeEachStep) {
    TestCluster cluster = new TestCluster(seed);
    Random random = new Random(seed);
    // Nothing may turn on a UID, since Events on the full path take theirs from the same series.
    cluster.startControlPlane(List.of(PodRule.ANY.withExitCode(random.nextInt(2)).withStartup(Duration.ofSeconds(1))
        .withShutdown(Duration.ofSeconds(1))));
    JsonObject set = cluster.create(replicaSet("shop", 0));
    for (int step = 0; step < 8; step++) {
      beforeEachStep.accept(cluster);
      cluster.scale(set, step + 1);
      cluster.all("pods").stream().limit(random.nextInt(4)).forEach(cluster::delete);
      if (random.nextInt(4) == 0) {
        cluster.create(pod("homeless-" + step, "'nodeSelector': {'a': 'b'}").withPath(JsonObject.EMPTY, "metadata",
            "labels"));
      }
      cluster.pass(1 + random.nextInt(400));
    }
    return cluster;
  }

  private static List<String> sentEvents(TestCluster cluster) {
    return cluster.requests.stream().map(ApiRequest::uri).filter(uri -> uri.matches(".*/events(/.*)?")).toList();
  }

  private static List<String> withoutUidsOrVersions(TestCluster cluster) {
    return cluster.all("events").stream()
        .map(event -> event.toString().replaceAll("[0-9a-f-]{36}|\"resourceVersion\":\"[0-9]+\"", "")).toList();
  }

  @Property(seed = "1", tries = 25)
  void theyAreTheEventsThatTheFullPathWouldHaveStored(@ForAll long seed) {
    TestCluster late = churned(seed, cluster -> {});
    TestCluster prompt = churned(seed, cluster -> cluster.server.eventBacklog().end());

    assertThat(sentEvents(late)).isEmpty();
    assertThat(sentEvents(prompt)).isNotEmpty();
    assertThat(withoutUidsOrVersions(late)).isEqualTo(withoutUidsOrVersions(prompt));
  }

  @Property(seed = "1", tries = 25)
  void readingThemChangesNothing(@ForAll long seed) {
    Random random = new Random(seed + 1);
    TestCluster unread = churned(seed, cluster -> {});
    TestCluster read = churned(seed, cluster -> cluster.all(random.nextBoolean() ? "events" : "pods"));

    assertThat(read.server.resourceVersion()).isEqualTo(unread.server.resourceVersion());
    for (String plural : List.of("pods", "events")) {
      assertThat(read.all(plural)).hasToString(unread.all(plural).toString());
    }
  }

  @Property(seed = "1", tries = 10)
  void aWatchFromAnEarlierVersionGetsEveryChangeInOrder(@ForAll long seed) {
    AtomicInteger own = new AtomicInteger();
    TestCluster cluster = churned(seed, it -> it.create(event("own-" + own.incrementAndGet())));

    List<WatchEvent> seen = watch(cluster, EVENTS + "?watch=true&resourceVersion=5");

    assertThat(seen).extracting(it -> Metadata.resourceVersion(it.object())).isSorted().doesNotHaveDuplicates();
    assertThat(seen).filteredOn(it -> it.type() == WatchEvent.Type.ADDED).extracting(it -> Metadata.name(it.object()))
        .containsExactlyInAnyOrderElementsOf(cluster.names("events"));
  }

  @Example
  void aWatchOrAListenerSeesEachAsItIsWritten() {
    for (String uri : List.of(EVENTS, "/apis/events.k8s.io/v1/events")) {
      TestCluster cluster = TestCluster.running();
      List<WatchEvent> seen = watch(cluster, uri + "?watch=true");
      startPod(cluster);
      assertThat(seen).extracting(it -> it.object().text("reason")).contains("Scheduled");
    }
    TestCluster cluster = TestCluster.running();
    List<String> reasons = new ArrayList<>();
    cluster.server.onRevision(revision -> reasons.add(revision.object().text("reason")));
    startPod(cluster);
    assertThat(reasons).contains("Scheduled");
  }

  @Example
  void anEventIsFoundByItsNameThoughNoneHasBeenListed() {
    TestCluster listed = TestCluster.running();
    startPod(listed);
    JsonObject event = listed.all("events").get(0);
    TestCluster cluster = TestCluster.running();
    startPod(cluster);

    assertThat(cluster.accepted(ApiRequest.get(EVENTS + "/" + Metadata.name(event)))).isEqualTo(event);
  }

  @Example
  void aClientsOwnEventsLeaveTheBacklogAlone() {
    TestCluster cluster = TestCluster.running();
    AtomicInteger recorded = new AtomicInteger();
    cluster.server.eventBacklog().offer(new ObjectKey("default", "a"), server -> recorded.incrementAndGet());

    cluster.delete(cluster.patch(cluster.create(event("own.1")), "{'count': 2}"));
    assertThat(recorded).hasValue(0);
    cluster.create(event("a.1"));
    assertThat(recorded).hasValue(1);
  }

  @Example
  void theBacklogDoesNotOutgrowTheCluster() {
    TestCluster cluster = TestCluster.running();
    AtomicInteger recorded = new AtomicInteger();
    for (int i = 0; i < 50_000; i++) {
      cluster.server.eventBacklog().offer(new ObjectKey("default", "a"), server -> recorded.incrementAndGet());
    }
    assertThat(recorded).hasValueGreaterThanOrEqualTo(40_000);
  }

  @Example
  void whateverCouldRefuseAnEventIsAskedAtOnce() {
    String rule = "{'apiGroups': ['%s'], 'apiVersions': ['*'], 'operations': ['*'], 'resources': ['%s']}";

    assertThat(sendsEventsAfter(it -> it.server.hooks().validating("any", request -> {}))).isTrue();
    assertThat(sendsEventsAfter(it -> it.create(webhook(rule.formatted("", "events"))))).isTrue();
    assertThat(sendsEventsAfter(it -> it.create(webhook(rule.formatted("events.k8s.io", "*"))))).isTrue();
    assertThat(sendsEventsAfter(it -> it.create(webhook(rule.formatted("example.com", "*"))))).isFalse();
    assertThat(sendsEventsAfter(it -> it.create(webhook(rule.formatted("", "secrets"))))).isFalse();
    assertThat(sendsEventsAfter(it -> enforce(it, rule.formatted("*", "events")))).isTrue();
    assertThat(sendsEventsAfter(it -> enforce(it, rule.formatted("*", "secrets")))).isFalse();
  }

  @Example
  void noQuotaCountsEvents() {
    TestCluster cluster = TestCluster.running();
    JsonObject quota = cluster.create(named("v1", "ResourceQuota", "few").with("spec",
        json("{'hard': {'count/events': '1', 'count/events.events.k8s.io': '1', 'count/secrets': '3'}}")));
    startPod(cluster);
    cluster.create(event("own-1"));
    cluster.create(event("own-2"));
    cluster.pass(5);

    assertThat(sentEvents(cluster)).isEmpty();
    assertThat(cluster.current(quota).object("status").object("used")).isEqualTo(json("{'count/secrets': '0'}"));
  }

  @Example
  void aDyingNamespaceEndsTheBacklog() {
    TestCluster cluster = TestCluster.running("namespace");
    JsonObject namespace = cluster.create(named("v1", "Namespace", "dying"));
    cluster.pass(1);
    cluster.create(in("dying", pod("a", "")));
    cluster.delete(namespace);
    cluster.pass(5);
    assertThat(sentEvents(cluster)).isNotEmpty();
    assertThat(cluster.all("events")).isEmpty();
  }

  private static boolean sendsEventsAfter(Consumer<TestCluster> change) {
    TestCluster cluster = TestCluster.running();
    change.accept(cluster);
    startPod(cluster);
    assertThat(cluster.all("events")).isNotEmpty();
    return !sentEvents(cluster).isEmpty();
  }

  private static JsonObject webhook(String rule) {
    return named(ADMISSION, "ValidatingWebhookConfiguration", "a").with("webhooks", json("""
        {'all': [{'name': 'a.example.com', 'clientConfig': {'url': 'https://a.example.com'}, 'sideEffects': 'None',
          'admissionReviewVersions': ['v1'], 'failurePolicy': 'Ignore', 'rules': [%s]}]}""", rule).array("all"));
  }

  private static void enforce(TestCluster cluster, String rule) {
    cluster.create(named(ADMISSION, "ValidatingAdmissionPolicy", "a").with("spec",
        json("{'matchConstraints': {'resourceRules': [%s]}, 'validations': [{'expression': 'true'}]}", rule)));
    cluster.create(named(ADMISSION, "ValidatingAdmissionPolicyBinding", "a").with("spec",
        json("{'policyName': 'a', 'validationActions': ['Deny']}")));
  }

  private static void startPod(TestCluster cluster) {
    cluster.create(pod("a", ""));
    cluster.pass(5);
  }

  private static JsonObject event(String name) {
    return named("v1", "Event", name).withPath(Json.of("default"), "involvedObject", "namespace");
  }

  private static List<WatchEvent> watch(TestCluster cluster, String uri) {
    List<WatchEvent> seen = new ArrayList<>();
    cluster.server.send(ApiRequest.get(uri), new Receiver() {
      @Override
      public void onResponse(ApiResponse refusal) {
        throw new AssertionError(refusal.object().toString());
      }

      @Override
      public void onFailure(IOException cause) {
        throw new UncheckedIOException(cause);
      }

      @Override
      public void onEvent(WatchEvent event) {
        seen.add(event);
      }
    });
    return seen;
  }
}
