package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.SERVICES;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static dev.kubesim.apiserver.FarWebhooks.patching;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.admission.WebhookReply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionWebhookTest {
  private static final JsonObject ALLOWED = object("allowed: true");
  private static final String NAME = "a.example.com";

  private final Api api = new Api();
  private final FarWebhooks far = new FarWebhooks(api);

  private static String message(ApiResponse response) {
    return response.object().text("message");
  }

  @Test
  void whatIsStoredIsWhatTheWebhookSawHoweverLongItTook() {
    far.configure("mutating", "a", "services", "");
    far.configure("validating", "b", "services", "");
    far.serve(NAME, request -> patching("{op: add, path: /metadata/labels, value: {seen: 'yes'}}")
        .with("warnings", JsonArray.ofTexts(List.of("careful"))));
    far.serve("b.example.com", request -> ALLOWED);
    api.loop.runFor(Duration.ofMillis(995));
    ApiResponse response =
        far.create(SERVICES, "metadata: {name: null, generateName: s-}, spec: {type: NodePort, ports: [{port: 80}]}");
    JsonObject stored = ok(response);
    assertThat(response.warnings()).containsExactly("careful");
    assertThat(Metadata.labels(stored)).isEqualTo(object("seen: 'yes'"));
    assertThat(far.requests()).hasSize(2);
    assertThat(Metadata.name(far.requests().get(0).object("object"))).isEmpty();
    assertThat(far.requests().get(1).object("object"))
        .isEqualTo(stored.with("metadata", stored.object("metadata").without("resourceVersion")));
  }

  @Test
  void aWriteThatIsOvertakenIsReviewedAgain() {
    ok(api.create(MAPS, ""));
    far.configure("validating", "a", "configmaps", "");
    far.serve(NAME, request -> ALLOWED);
    api.server.send(ApiRequest.patch(MAPS + "/a", ApiRequest.MERGE_PATCH, object("data: {x: '1'}")), new Api.Inbox());
    JsonObject last = ok(far.send(ApiRequest.patch(MAPS + "/a", ApiRequest.MERGE_PATCH, object("data: {z: '2'}"))));
    assertThat(last.get("data")).isEqualTo(object("x: '1', z: '2'"));
    assertThat(far.requests().get(2).at("oldObject", "data")).isEqualTo(object("x: '1'"));
  }

  @Test
  void aClientThatHangsUpAbandonsItsWrite() {
    far.configure("validating", "a", "configmaps", "");
    far.serve(NAME, request -> ALLOWED);
    api.server.send(ApiRequest.post(MAPS, api.manifest(MAPS, "")), new Api.Inbox()).cancel();
    api.loop.runFor(Duration.ofSeconds(1));
    assertThat(api.get(MAPS + "/a").code()).isEqualTo(404);
  }

  @Test
  void aDenialKeepsItsCodeAndReason() {
    far.configure("validating", "a", "configmaps", "failurePolicy: Ignore");
    far.serve(NAME, request -> object("allowed: false, status: {code: 403, reason: Forbidden, message: closed}"));
    ApiResponse response = far.create(MAPS, "");
    assertThat(response.code()).isEqualTo(403);
    assertThat(response.object().text("reason")).isEqualTo("Forbidden");
    assertThat(message(response)).isEqualTo("admission webhook \"a.example.com\" denied the request: closed");
  }

  @Test
  void theFailurePolicyDecidesWhenNoAnswerComes() {
    far.configure("validating", "a", "configmaps", "timeoutSeconds: 3");
    far.configure("mutating", "b", "secrets", "failurePolicy: Ignore");
    far.reply(NAME, new WebhookReply.Unreachable("context deadline exceeded"));
    far.reply("b.example.com", new WebhookReply.Unreachable("context deadline exceeded"));
    assertThat(message(far.create(MAPS, ""))).isEqualTo("Internal error occurred: failed calling webhook "
        + "\"a.example.com\": failed to call webhook: Post \"https://hooks.ops.svc:443/check?timeout=3s\": "
        + "context deadline exceeded");
    ok(far.create(MAPS.replace("configmaps", "secrets"), ""));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      200 | {}                                     | webhook response was absent
      200 | {"response": {"allowed": true}}        | expected response.uid=
      200 | <html>                                 | json parse error
      404 | {}                                     | the server could not find the requested resource
      500 | boom                                   | an error on the server ("boom")
      """)
  void aBadReplyIsAFailedCall(int code, String body, String expected) {
    far.configure("validating", "a", "configmaps", "");
    far.reply(NAME, new WebhookReply.Answered(code, new Body.Bytes(body.getBytes(StandardCharsets.UTF_8))));
    assertThat(message(far.create(MAPS, ""))).contains("failed calling webhook", expected);
  }

  @Test
  void aPatchThatDoesNotApplyIsNeverIgnored() {
    far.configure("mutating", "a", "configmaps", "failurePolicy: Ignore");
    far.serve(NAME, request -> patching("{op: add, path: /metadata/labels/x, value: z}"));
    assertThat(far.create(MAPS, "").code()).isEqualTo(500);
  }

  @Test
  void aWebhookThatNothingServesIsNamed() {
    far.configure("validating", "a", "configmaps", "");
    far.configure("validating", "b", "services", "failurePolicy: Ignore");
    assertThat(message(far.create(MAPS, ""))).contains("does not model", NAME, "nobody is there");
    assertThat(far.create(SERVICES, "spec: {clusterIP: None}").warnings()).singleElement().asString()
        .contains("skipped", "b.example.com");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      matchConditions: [{name: c, expression: "object.metadata.name == 'a' && request.operation == 'CREATE'"}] | 1 | 201
      matchConditions: [{name: c, expression: 'oldObject != null'}]                                   | 0 | 201
      matchConditions: [{name: c, expression: object.spec.on == 1}, {name: d, expression: 'false'}]        | 0 | 201
      matchConditions: [{name: c, expression: object.spec.on == 1}]                                        | 0 | 403
      matchConditions: [{name: c, expression: object.spec.on == 1}], failurePolicy: Ignore                 | 0 | 201
      matchConditions: [{name: c, expression: "authorizer.requestResource.check('get').allowed()"}]   | 1 | 201
      matchConditions: [{name: c, expression: "authorizer.serviceAccount('a', 'b').group('').resource('pods').\
      namespace('a').check('get').allowed()"}]                                                        | 0 | 201
      objectSelector: {matchLabels: {x: z}}                                                           | 0 | 201
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: default}}                        | 1 | 201
      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: other}}                          | 0 | 201
      rules: [{operations: [CREATE], apiGroups: [''], apiVersions: [v2], resources: [configmaps]}]    | 0 | 201
      """)
  void aWebhookSeesOnlyWhatItMatches(String fields, int calls, int code) {
    far.configure("validating", "a", "configmaps", fields);
    far.serve(NAME, request -> ALLOWED);
    assertThat(far.create(MAPS, "").code()).isEqualTo(code);
    assertThat(far.calls).hasSize(calls);
  }

  @ParameterizedTest
  @CsvSource({"Equivalent, 7", "Exact, 1"})
  void anEquivalentVersionIsConvertedForTheWebhook(String policy, long size) {
    ok(api.define("properties: {size: {type: integer}}"));
    far.configure("mutating", "a", "", "matchPolicy: " + policy
        + ", rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v2], resources: [widgets]}]");
    far.serve(NAME, request -> {
      assertThat(List.of(request.object("object").text("apiVersion"), request.object("kind").text("version"),
          request.object("requestKind").text("version"))).containsExactly("example.com/v2", "v2", "v1");
      return patching("{op: replace, path: /spec/size, value: 7}");
    });
    assertThat(ok(far.create(WIDGETS, "spec: {size: 1}")).object("spec").integer("size", 0)).isEqualTo(size);
  }

  @ParameterizedTest
  @CsvSource({"IfNeeded, true, aba", "IfNeeded, false, ab", "Never, true, ab"})
  void aWebhookIsCalledAgainIfALaterOneChangesTheObject(String policy, boolean changes, String order) {
    far.configure("mutating", "a", "configmaps", "reinvocationPolicy: " + policy);
    far.configure("mutating", "b", "configmaps", "");
    far.serve(NAME, request -> patching("{op: add, path: /data/a, value: x}"));
    far.serve("b.example.com", request -> changes ? patching("{op: add, path: /data/b, value: x}") : ALLOWED);
    ok(far.create(MAPS, "data: {c: x}"));
    assertThat(far.calls.stream().map(call -> call.name().substring(0, 1)).collect(Collectors.joining()))
        .isEqualTo(order);
  }

  @Test
  void aDryRunSaysSoAndStoresNothing() {
    far.configure("validating", "a", "configmaps", "sideEffects: NoneOnDryRun");
    far.serve(NAME, request -> ALLOWED);
    ok(far.send(ApiRequest.post(MAPS + "?dryRun=All", api.manifest(MAPS, ""))));
    assertThat(far.requests().get(0).flag("dryRun")).isTrue();
    assertThat(api.get(MAPS + "/a").code()).isEqualTo(404);
  }

  @Test
  void aCollectionIsDeletedInOneGoOnceEveryItemIsReviewed() {
    List.of("a", "b", "c").forEach(name -> ok(api.create(MAPS, "metadata: {name: " + name + "}")));
    far.configure("mutating", "a", "configmaps", "");
    far.serve(NAME, request -> object("allowed: " + !request.text("name").equals("c")));
    Api.Inbox watch = api.watch(MAPS + "?watch=true&resourceVersion=" + api.server.resourceVersion());
    assertThat(message(far.send(ApiRequest.delete(MAPS)))).endsWith("denied the request without explanation");
    assertThat(watch.summary()).containsExactly("DELETED a", "DELETED b");
    assertThat(far.requests()).hasSize(3).allMatch(request -> request.get("object") instanceof Json.Null);
  }

  @Test
  void aSubresourceIsReviewedAsItsOwnKind() {
    ok(api.create(DEPLOYMENTS, "spec: {" + Api.WORKLOAD + "}"));
    ok(api.create(PODS, "spec: {" + Api.CONTAINERS + "}"));
    far.configure("mutating", "a", "deployments/scale, pods/eviction, pods", "");
    far.serve(NAME, request -> request.text("subResource").equals("scale")
        ? patching("{op: replace, path: /spec/replicas, value: 3}")
        : ALLOWED);
    ok(far.send(ApiRequest.patch(DEPLOYMENTS + "/a/scale", ApiRequest.MERGE_PATCH, object("spec: {replicas: 9}"))));
    ok(far.send(ApiRequest.post(PODS + "/a/eviction", object("metadata: {name: a}"))));
    assertThat(ok(api.get(DEPLOYMENTS + "/a")).at("spec", "replicas")).isEqualTo(Json.of(3));
    assertThat(far.requests()).map(request -> request.text("operation") + " " + request.object("kind").text("kind"))
        .containsExactly("UPDATE Scale", "CREATE Eviction");
  }

  @Test
  void anExecIsReviewedAsAConnection() {
    far.configure("validating", "a", "pods/exec", "");
    far.serve(NAME, request -> object("allowed: false"));
    assertThat(far.send(ApiRequest.get(PODS + "/a/exec?command=rm&command=-r&stdout=true")).code()).isEqualTo(400);
    assertThat(far.requests().get(0).text("operation")).isEqualTo("CONNECT");
    assertThat(far.requests().get(0).get("object"))
        .isEqualTo(object("apiVersion: v1, kind: PodExecOptions, stdout: true, command: [rm, -r]"));
  }

  @Test
  void aHookThatStandsInFollowsItsWebhooksPolicies() {
    far.configure("mutating", "a", "configmaps", "reinvocationPolicy: IfNeeded");
    far.configure("validating", "c", "configmaps", "failurePolicy: Ignore");
    api.server.hooks().mutating(NAME,
        request -> request.object().withPath(Json.of(request.object().object("data").text("n") + "I"), "data", "n"));
    api.server.hooks().mutating("b", request -> request.object().withPath(Json.of("x"), "data", "b"));
    api.server.hooks().validating("c.example.com", request -> {
      throw new IllegalStateException("broken");
    });
    assertThat(ok(api.create(MAPS, "")).get("data")).isEqualTo(object("'n': II, b: x"));
    assertThat(far.calls).isEmpty();
  }

  @Test
  void aConfigurationIsValidated() {
    assertThat(causes(api.create("/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations",
        "webhooks: [{name: short, sideEffects: Some, timeoutSeconds: 31, clientConfig: {url: 'http://a'}, "
            + "matchConditions: [{name: c, expression: '1 + 1'}]}]")))
        .containsExactlyInAnyOrder("webhooks[0].name Invalid", "webhooks[0].sideEffects NotSupported",
            "webhooks[0].timeoutSeconds Invalid", "webhooks[0].admissionReviewVersions Required",
            "webhooks[0].clientConfig.url Invalid", "webhooks[0].matchConditions[0].expression Invalid");
  }
}
