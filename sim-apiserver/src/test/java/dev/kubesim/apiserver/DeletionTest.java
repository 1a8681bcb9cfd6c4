package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletionTest {
  private final Api api = new Api();

  @Test
  void aFinalizerHoldsAnObjectUntilItIsRemoved() {
    ok(api.create(MAPS, "metadata: {finalizers: [example.com/hold]}"));
    assertThat(Metadata.isBeingDeleted(ok(api.delete(MAPS + "/a")))).isTrue();
    assertThat(api.merge(MAPS + "/a", "metadata: {finalizers: [example.com/new]}").code()).isEqualTo(422);
    ok(api.merge(MAPS + "/a", "metadata: {finalizers: null}"));
    assertThat(api.get(MAPS + "/a").code()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({"Foreground, foregroundDeletion", "Orphan, orphan"})
  void aPolicyBecomesAFinalizer(String policy, String finalizer) {
    ok(api.create(MAPS, ""));
    assertThat(Metadata.finalizers(ok(api.delete(MAPS + "/a?propagationPolicy=" + policy)))).containsExactly(finalizer);
  }

  @Test
  void aPreconditionProtectsASuccessor() {
    ok(api.create(MAPS, ""));
    assertThat(api.server.handle(ApiRequest.delete(MAPS + "/a", object("preconditions: {uid: other}"))).code())
        .isEqualTo(409);
  }

  @Test
  void aBoundPodGetsItsGracePeriodAndABudgetCanRefuseItsEviction() {
    ok(api.create(PODS, "spec: {" + Api.CONTAINERS + "}"));
    ok(api.server.handle(ApiRequest.post(PODS + "/a/binding", object("metadata: {name: a}, target: {name: node}"))));
    ok(api.merge(PODS + "/a/status", "status: {phase: Running}"));
    String budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
    ok(api.create(budgets, "spec: {minAvailable: 1, selector: {}}"));
    ApiRequest evict = ApiRequest.post(PODS + "/a/eviction", object("metadata: {name: a}"));
    assertThat(api.server.handle(evict).code()).isEqualTo(429);
    ok(api.merge(budgets + "/a/status", "status: {observedGeneration: 1, disruptionsAllowed: 1}"));
    ok(api.server.handle(evict));
    assertThat(ok(api.get(PODS + "/a")).object("metadata").text("deletionTimestamp")).isEqualTo("2030-01-01T00:00:30Z");
    ok(api.delete(PODS + "/a?gracePeriodSeconds=0"));
    assertThat(api.get(PODS + "/a").code()).isEqualTo(404);
  }

  @Test
  void aNamespaceRefusesNewObjectsAndGoesOnceFinalized() {
    ok(api.create("/api/v1/namespaces", ""));
    JsonObject terminating = ok(api.delete("/api/v1/namespaces/a"));
    assertThat(api.create("/api/v1/namespaces/a/configmaps", "").code()).isEqualTo(403);
    ok(api.server.handle(ApiRequest.put("/api/v1/namespaces/a/finalize", terminating.with("spec", JsonObject.EMPTY))));
    assertThat(api.get("/api/v1/namespaces/a").code()).isEqualTo(404);
  }

  @Test
  void aDefinitionWaitsForItsObjectsAndThenEndsTheirWatches() {
    ok(api.define("properties: {}"));
    ok(api.create(WIDGETS, "metadata: {finalizers: [example.com/hold]}"));
    Api.Inbox watch = api.watch(WIDGETS + "?watch=1");
    ok(api.delete(Api.DEFINITIONS + "/widgets.example.com"));
    ok(api.merge(WIDGETS + "/a", "metadata: {finalizers: null}"));
    assertThat(watch.summary()).containsExactly("ADDED a", "MODIFIED a", "DELETED a");
    assertThat(watch.closed).isTrue();
    assertThat(api.server.findType("widgets")).isEmpty();
    assertThat(api.get(WIDGETS).object().text("reason")).isEqualTo("NotFound");
  }
}
