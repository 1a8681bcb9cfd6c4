package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.WORKLOAD;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplyTest {
  private final Api api = new Api();

  @Test
  void equalValuesAreSharedAndAFieldGoesWithItsLastOwner() {
    ok(api.apply(MAPS, "one", "data: {k: v, l: v}"));
    ok(api.apply(MAPS, "two", "data: {k: v}"));
    assertThat(ok(api.apply(MAPS, "one", "")).get("data")).isEqualTo(object("k: v"));
    assertThat(ok(api.apply(MAPS, "two", "")).has("data")).isFalse();
  }

  @Test
  void anotherValueConflictsUnlessForced() {
    ok(api.apply(MAPS, "one", "data: {k: v}"));
    assertThat(api.apply(MAPS, "two", "data: {k: w}").object().text("message"))
        .isEqualTo("Apply failed with 1 conflict: conflict with \"one\": .data.k");
    assertThat(Api.owners(ok(api.apply(MAPS, "two&force=true", "data: {k: w}"))))
        .isEqualTo(Map.of("two", object("'f:data': {'f:k': {}}")));
  }

  @Test
  void applyingAgainMakesNoRevisionEvenWithDefaults() {
    JsonObject first = ok(api.apply(DEPLOYMENTS, "one", "spec: {" + WORKLOAD + "}"));
    api.loop.runFor(Duration.ofMinutes(1));
    assertThat(ok(api.apply(DEPLOYMENTS, "one", "spec: {" + WORKLOAD + "}"))).isEqualTo(first);
  }

  @Test
  void aNewerTimeThatReordersTheManagersIsAChange() {
    ok(api.apply(MAPS, "one", "data: {k: v}"));
    JsonObject shared = ok(api.apply(MAPS, "two", "data: {k: v}"));
    JsonObject reordered = ok(api.apply(MAPS, "two", "metadata: {ownerReferences: []}, data: {k: v}"));
    assertThat(Metadata.resourceVersion(reordered)).isGreaterThan(Metadata.resourceVersion(shared));
  }

  @Test
  void yamlAsPeopleSaveItIsApplied() {
    String yaml =
        "\uFEFF# settings\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: a\r\ndata:\r\n  k: é\r\n";
    assertThat(ok(
        api.send("PATCH", MAPS + "/a?fieldManager=one", ApiRequest.APPLY_PATCH, yaml.getBytes(StandardCharsets.UTF_8)))
        .get("data")).isEqualTo(object("k: é"));
  }

  @Test
  void anUpdaterIsNamedAfterItsUserAgent() {
    ApiRequest create = new ApiRequest("POST", MAPS, Map.of("user-agent", "fabric8/7.8"),
        new Body.Tree(api.manifest(MAPS, "data: {k: v}")));
    assertThat(Api.owners(ok(api.server.handle(create)))).containsOnlyKeys("fabric8");
  }

  @Test
  void anEmptyListOfManagersClearsTheRecord() {
    ok(api.create(MAPS, "data: {k: v}"));
    assertThat(Api.owners(ok(api.merge(MAPS + "/a", "metadata: {managedFields: []}")))).isEmpty();
    assertThat(api.apply(MAPS, "one", "data: {k: w}").object().text("message")).contains("before-first-apply");
  }

  @Test
  void aScaleThatChangesNoCountStillSplitsItsOwnersEntry() {
    JsonObject created = ok(api.create(DEPLOYMENTS, "spec: {replicas: 1, " + WORKLOAD + "}"));
    assertThat(Metadata.resourceVersion(ok(api.merge(DEPLOYMENTS + "/a/scale", "spec: {replicas: 1}"))))
        .isGreaterThan(Metadata.resourceVersion(created));
    assertThat(JsonPath.select(".metadata.managedFields[*].time", ok(api.get(DEPLOYMENTS + "/a")))).hasSize(1);
  }

  @Test
  void theCreatorOfADaemonSetOwnsItsTemplateCounter() {
    JsonObject created = ok(api.create("/apis/apps/v1/namespaces/default/daemonsets", "spec: {" + WORKLOAD + "}"));
    assertThat(Api.owners(created).toString()).contains("f:deprecated.daemonset.template.generation");
  }

  @Test
  void anApplyThatEmptiesACustomListLeavesANullWhichIsRefused() {
    ok(api.define(
        "properties: {size: {type: integer}, "
            + "tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}}"));
    ok(api.create(WIDGETS, "spec: {size: 1, tags: []}"));
    ok(api.apply(WIDGETS, "one", "spec: {tags: [p]}"));
    assertThat(causes(api.apply(WIDGETS, "one", "spec: {size: 1}"))).containsExactly("spec.tags TypeInvalid");
  }
}
