package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.CONTAINERS;
import static dev.kubesim.apiserver.Api.DEFINITIONS;
import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.WORKLOAD;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Small rules, each seen on kube-apiserver 1.34.3. */
class RecordedBehaviourTest {
  private static final String TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io";
  private static final String FREE = "x-kubernetes-preserve-unknown-fields: true";

  private final Api api = new Api();

  private static ApiRequest accepting(String uri, String accept) {
    return new ApiRequest("GET", uri, Map.of("accept", accept), Body.NONE);
  }

  private static List<String> select(String path, JsonObject object) {
    return JsonPath.select(path, object).stream().map(JsonPath::plain).toList();
  }

  private ApiResponse create(String resource, String fields) {
    return api.create(api.server.findType(resource).orElseThrow().path("default"),
        fields.replace("CONTAINERS", CONTAINERS).replace("WORKLOAD", WORKLOAD));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "creates.txt", delimiter = '|', quoteCharacter = '`')
  void aCreateIsFilledInWarnedOfOrRefused(String resource, String fields, String where, String expected) {
    ApiResponse response = create(resource, fields);
    switch (where) {
      case "warning" -> assertThat(response.warnings()).anyMatch(warning -> warning.contains(expected));
      case "cause" -> assertThat(Api.causes(response)).contains(expected);
      case "code" -> assertThat(response.code()).hasToString(expected);
      default -> assertThat(String.join(" ", select(where, ok(response)))).isEqualTo(Objects.toString(expected, ""));
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "schemas.txt", delimiter = '|', quoteCharacter = '`')
  void aDefinitionOrItsObjectIsRefused(String schema, String spec, String cause) {
    ApiResponse defined = api.define(schema);
    assertThat(causes(spec == null ? defined : api.create(WIDGETS, "spec: " + spec))).singleElement().asString()
        .endsWith(cause);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      /api/v1/namespaces/default/configmaps/a%25b            | 400
      /apis/apps/v1/namespaces/default/deployments/a/status/x | 404
      /api/v1/nodes?fieldSelector=metadata.namespace=x       | 400
      /apis/apps/v1/replicasets?fieldSelector=status.replicas=0 | 400
      /api/v1/pods?fieldSelector=status.podIPs=              | 200
      """)
  void aReadIsAnswered(String uri, int code) {
    assertThat(api.get(uri).code()).isEqualTo(code);
  }

  @Test
  void aStatusWriteWithAnIllTypedSpecDropsTheRecordOfOwners() {
    ok(api.define("properties: {a: {type: integer}}"));
    JsonObject made = ok(api.create(WIDGETS, "spec: {a: 1}"));
    JsonObject wellTyped =
        ok(api.server.handle(ApiRequest.put(WIDGETS + "/a/status", made.with("spec", object("a: 2")))));
    assertThat(Api.owners(wellTyped)).isNotEmpty();
    JsonObject illTyped = wellTyped.with("spec", object("a: x"));
    assertThat(Api.owners(ok(api.server.handle(ApiRequest.put(WIDGETS + "/a/status", illTyped))))).isEmpty();
  }

  @Test
  void aStrategicPatchCannotMixScalarsAndObjectsInAList() {
    ok(api.create(MAPS, "metadata: {finalizers: [a.b/c]}"));
    assertThat(api.server
        .handle(ApiRequest.patch(MAPS + "/a", ApiRequest.STRATEGIC_PATCH, object("metadata: {finalizers: [{a: 1}]}")))
        .code()).isEqualTo(500);
  }

  @Test
  void anUnknownPathInACustomGroupIsNoStatus() {
    ok(api.define(FREE));
    assertThat(api.get("/apis/example.com/v3/widgets").contentType()).startsWith("text/plain");
    assertThat(api.get(WIDGETS + "/a").object().text("reason")).isEqualTo("NotFound");
  }

  @Test
  void discoveryIsAggregatedOnRequest() {
    ok(api.define(FREE));
    String accept = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";
    ApiResponse response = api.server.handle(accepting("/apis", accept + ",application/json"));
    assertThat(response.contentType()).isEqualTo(accept);
    assertThat(select(".items[*].versions[?(@.version=='v2')].resources[*].resource", response.object()))
        .containsExactly("horizontalpodautoscalers", "widgets");
  }

  @Test
  void tablesCoverScalesAndFinishedPodsAndNameTheirColumnsOncePerWatch() {
    Api.Inbox inbox = new Api.Inbox();
    api.server.send(accepting(PODS + "?watch=1", TABLE), inbox);
    ok(create("pods", "spec: {CONTAINERS}"));
    ok(api.merge(PODS + "/a/status", "status: {phase: Failed}"));
    assertThat(inbox.events).map(event -> event.object().array("columnDefinitions").isEmpty()).containsExactly(false,
        true);
    assertThat(select(".rows[*].conditions[*].reason", inbox.events.get(1).object())).containsExactly("Failed");
    ok(create("deployments", "spec: {WORKLOAD}"));
    assertThat(select(".rows[*].cells[*]", ok(api.server.handle(accepting(DEPLOYMENTS + "/a/scale", TABLE)))))
        .containsExactly("a", "1", "0", "0s");
    assertThat(api.server.handle(accepting(PODS + "?includeObject=Nope", TABLE)).code()).isEqualTo(400);
    assertThat(api.server.handle(accepting(PODS, TABLE.replace("Table", "PartialObjectMetadata"))).code())
        .isEqualTo(406);
  }

  @Test
  void aDeleteTakesPreconditionsFromItsQueryAndMayOnlyBeAccepted() {
    ok(api.create(MAPS, "metadata: {finalizers: [a.b/c]}"));
    assertThat(api.delete(MAPS + "/a?uid=x").code()).isEqualTo(409);
    assertThat(api.delete(MAPS + "/a?orphanDependents=false").code()).isEqualTo(202);
    ok(create("jobs", "spec: {template: {spec: {restartPolicy: Never, CONTAINERS}}}"));
    assertThat(api.delete("/apis/batch/v1/namespaces/default/jobs/a").warnings()).singleElement().asString()
        .startsWith("child pods are preserved");
  }

  @Test
  void aStrategicPatchIgnoresTheKindAndReplacesABudgetsSelector() {
    ok(create("pdb", "spec: {selector: {matchLabels: {a: b}}}"));
    JsonObject patched =
        ok(api.server.handle(ApiRequest.patch("/apis/policy/v1/namespaces/default/poddisruptionbudgets/a",
            ApiRequest.STRATEGIC_PATCH, object("kind: Secret, spec: {selector: {matchLabels: {c: d}}}"))));
    assertThat(patched.at("spec", "selector", "matchLabels")).isEqualTo(object("c: d"));
  }

  @Test
  void aMergePatchDropsNullsInListsAndAStatusWriterOwnsMetadataThatItCannotSet() {
    ok(api.define(FREE));
    ok(api.create(WIDGETS, "spec: {}"));
    assertThat(ok(api.merge(WIDGETS + "/a", "spec: {l: [{a: null}]}")).get("spec")).isEqualTo(object("l: [{}]"));
    JsonObject reported = ok(api.merge(WIDGETS + "/a/status?fieldManager=s", "metadata: {labels: {a: b}}"));
    assertThat(Metadata.labels(reported).names()).isEmpty();
    assertThat(Api.owners(reported).get("s")).isEqualTo(object("'f:metadata': {'f:labels': {.: {}, 'f:a': {}}}"));
  }

  @Test
  void anotherVersionsDefaultsAreNotAppliedOnARead() {
    ok(api.define("properties: {a: {type: string}}"));
    ok(api.server.handle(ApiRequest.patch(DEFINITIONS + "/widgets.example.com", ApiRequest.JSON_PATCH, JsonArray.of(
        object("op: add, value: {type: string, default: d}").with("path",
            "/spec/versions/1/schema/openAPIV3Schema/properties/spec/properties/b")))));
    ok(api.create(WIDGETS, "spec: {a: x}"));
    assertThat(ok(api.get(WIDGETS.replace("v1", "v2") + "/a")).get("spec")).isEqualTo(object("a: x"));
  }

  @Test
  void rulesIgnoreTheOrderOfASetAndFailInGosWords() {
    ok(api.define("x-kubernetes-validations: [{rule: '1 / self.z > 0'}, {rule: self.s == oldSelf.s}], properties: "
        + "{z: {type: integer}, s: {type: array, x-kubernetes-list-type: set, items: {type: integer}}}"));
    assertThat(api.create(WIDGETS, "spec: {}").object().text("message")).contains("no such key: z");
    assertThat(api.create(WIDGETS, "spec: {z: 0}").object().text("message")).contains("division by zero");
    ok(api.create(WIDGETS, "spec: {z: 1, s: [1, 2]}"));
    ok(api.merge(WIDGETS + "/a", "spec: {s: [2, 1]}"));
    assertThat(causes(api.merge(WIDGETS + "/a", "spec: {s: [2, 3]}"))).containsExactly("spec Invalid");
  }

  @Test
  void aDefinitionSaysThatItIsBeingEmptied() {
    ok(api.define(FREE));
    ok(api.create(WIDGETS, "metadata: {finalizers: [a.b/c]}"));
    ok(api.delete(DEFINITIONS + "/widgets.example.com"));
    assertThat(select(".status.conditions[*].reason", ok(api.get(DEFINITIONS + "/widgets.example.com"))))
        .contains("InstanceDeletionInProgress");
  }

  @Test
  void aBindingHonoursItsVersionAndAnEvictionExhaustsItsBudget() {
    String budget = "/apis/policy/v1/namespaces/default/poddisruptionbudgets/a";
    ok(create("pods", "spec: {CONTAINERS}"));
    assertThat(api.server.handle(
        ApiRequest.post(PODS + "/a/binding", object("metadata: {name: a, resourceVersion: '1'}, target: {name: n1}")))
        .code()).isEqualTo(409);
    ok(api.merge(PODS + "/a/status", "status: {phase: Running}"));
    ok(create("pdb", "spec: {selector: {}}"));
    ok(api.merge(budget + "/status", "status: {observedGeneration: 1, disruptionsAllowed: 1}"));
    ok(api.server
        .handle(ApiRequest.post(PODS + "/a/eviction", object("apiVersion: policy/v1beta1, metadata: {name: a}"))));
    assertThat(select(".status.conditions[*].reason", ok(api.get(budget)))).containsExactly("InsufficientPods");
  }

  @Test
  void anEventWithNoSourceIsSelectedByItsReporter() {
    ok(create("events", "reportingComponent: c"));
    assertThat(ok(api.get("/api/v1/events?fieldSelector=source=c")).array("items").size()).isOne();
  }

  @Test
  void aServiceKeepsItsFamilyPolicyButNotItsFamilies() {
    ok(create("services", "spec: {clusterIP: None}"));
    assertThat(causes(api.merge(Api.SERVICES + "/a", "spec: {selector: {a: b}, ipFamilies: null}")))
        .containsExactly("spec.ipFamilyPolicy Invalid");
    assertThat(select(".spec.ipFamilies[*]", ok(api.merge(Api.SERVICES + "/a", "spec: {ipFamilyPolicy: SingleStack}"))))
        .containsExactly("IPv4");
  }
}
