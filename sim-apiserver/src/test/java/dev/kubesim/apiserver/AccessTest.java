package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.SERVICES;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.admission.AdmissionDenied;
import dev.kubesim.apiserver.admission.AdmissionRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AccessTest {
  private static final String RBAC = "/apis/rbac.authorization.k8s.io/v1/namespaces/default/";
  private static final User ROBOT = User.serviceAccount("default", "robot");

  private final Api api = new Api();

  private ApiResponse asRobot(ApiRequest request) {
    Api.Inbox inbox = new Api.Inbox();
    api.server.as(ROBOT).send(request, inbox);
    return inbox.response;
  }

  private void grant(String role) {
    ok(api.create(RBAC + "rolebindings", "roleRef: {" + role + "}, subjects: [{kind: ServiceAccount, name: robot}]"));
  }

  @Test
  void aMissingVerbIsRefusedByName() {
    ok(api.create(RBAC + "roles", "rules: [{apiGroups: [''], resources: [configmaps], verbs: [list, patch]}]"));
    grant("kind: Role, name: a");
    ok(asRobot(ApiRequest.get(MAPS)));
    assertThat(asRobot(ApiRequest.get(MAPS + "?watch=1")).object().text("message"))
        .isEqualTo("configmaps is forbidden: User \"system:serviceaccount:default:robot\" cannot watch resource "
            + "\"configmaps\" in API group \"\" in the namespace \"default\"");
    assertThat(
        asRobot(ApiRequest.patch(MAPS + "/a?fieldManager=m", ApiRequest.APPLY_PATCH, api.manifest(MAPS, ""))).object()
            .text("message"))
        .contains("cannot create");
    assertThat(asRobot(ApiRequest.get("/api/v1/configmaps")).code()).isEqualTo(403);
  }

  @Test
  void theStandardRolesAggregateAndNobodyGrantsWhatTheyLack() {
    grant("kind: ClusterRole, name: admin");
    ok(asRobot(ApiRequest.get(PODS)));
    String rule = "rules: [{apiGroups: [''], resources: [%s], verbs: [get]}]";
    assertThat(asRobot(ApiRequest.post(RBAC + "roles", api.manifest(RBAC + "roles", rule.formatted("nodes")))).code())
        .isEqualTo(403);
    ok(asRobot(ApiRequest.post(RBAC + "roles", api.manifest(RBAC + "roles", rule.formatted("pods")))));
  }

  @Test
  void reviewsAnswerForTheImpersonatedUser() {
    grant("kind: ClusterRole, name: view");
    Function<String, Json> allowed = verb -> ok(api.server.handle(new ApiRequest("POST",
        "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", Map.of("impersonate-user", ROBOT.name()),
        new Body.Tree(object("spec: {resourceAttributes: {namespace: default, resource: pods, verb: " + verb + "}}")))))
        .at("status", "allowed");
    assertThat(List.of(allowed.apply("get"), allowed.apply("delete"))).containsExactly(Json.of(true), Json.of(false));
    assertThat(asRobot(new ApiRequest("GET", MAPS, Map.of("impersonate-user", "admin"), Body.NONE)).code())
        .isEqualTo(403);
    JsonObject rules = ok(api.server.handle(
        ApiRequest.post("/apis/authorization.k8s.io/v1/selfsubjectrulesreviews",
            object("spec: {namespace: default}"))));
    assertThat(rules.object("status").array("resourceRules").items())
        .contains(object("verbs: ['*'], apiGroups: ['*'], resources: ['*']"));
  }

  @Test
  void hooksChangeAndRefuseWrites() {
    api.server.hooks().mutating("stamp",
        request -> request.object().withPath(Json.of(request.user().name()), "data", "by"));
    Cancellable guard = api.server.hooks().validating("keep", request -> {
      if (request.operation() == AdmissionRequest.Operation.DELETE) {
        throw new AdmissionDenied("it stays");
      }
    });
    assertThat(ok(api.create(MAPS, "")).get("data")).isEqualTo(object("by: admin"));
    assertThat(api.delete(MAPS + "/a").object().text("message"))
        .isEqualTo("admission webhook \"keep\" denied the request: it stays");
    guard.cancel();
    ok(api.delete(MAPS + "/a"));
  }

  @Test
  void aStoredWebhookNeedsAHookToStandInForIt() {
    ok(api.create("/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
        "webhooks: [{name: check.example.com, sideEffects: None, admissionReviewVersions: [v1], "
            + "clientConfig: {url: 'https://hooks.test'}, rules: [{operations: [CREATE], "
            + "apiGroups: [''], apiVersions: [v1], resources: [configmaps]}]}]"));
    assertThat(api.create(MAPS, "").object().text("message")).contains("does not model", "check.example.com");
    List<String> seen = new ArrayList<>();
    api.server.hooks().validating("check.example.com", request -> seen.add(request.type().kind()));
    ok(api.create(MAPS, ""));
    ok(api.create(SERVICES, "spec: {clusterIP: None}"));
    assertThat(seen).containsExactly("ConfigMap");
  }
}
