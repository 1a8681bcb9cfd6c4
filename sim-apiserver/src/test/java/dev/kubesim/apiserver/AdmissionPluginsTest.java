package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionPluginsTest {
  private static final String POLICIES = "/apis/admissionregistration.k8s.io/v1/validatingadmissionpolicies";
  private static final String BINDINGS = POLICIES.replace("policies", "policybindings");
  private static final String ACCOUNTS = MAPS.replace("configmaps", "serviceaccounts");
  private static final String POD = "spec: {" + Api.CONTAINERS + "}";

  private final Api api = new Api();

  private ApiResponse label(String labels) {
    return api.merge("/api/v1/namespaces/default",
        "metadata: {labels: {" + labels.replace("@", "pod-security.kubernetes.io/") + "}}");
  }

  @Test
  void podSecurityRefusesAPodAndWarnsOfAWorkload() {
    ok(label("@enforce: restricted"));
    String violations =
        "PodSecurity \"restricted:latest\": allowPrivilegeEscalation != false (container \"app\" must set "
            + "securityContext.allowPrivilegeEscalation=false), unrestricted capabilities";
    assertThat(api.create(PODS, POD).object().text("message"))
        .startsWith("pods \"a\" is forbidden: violates " + violations);
    assertThat(api.create(DEPLOYMENTS, "spec: {" + Api.WORKLOAD + "}").warnings()).singleElement().asString()
        .startsWith("would violate " + violations);
    ok(api.create(PODS,
        "spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: "
            + "[{name: c, image: i, securityContext: {allowPrivilegeEscalation: false, "
            + "capabilities: {drop: [ALL]}}}]}"));
    assertThat(label("@warn: restrict").code()).isEqualTo(422);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      latest | 201 | volumes: [{name: a, nfs: {server: a, path: /a}}]
      latest | 403 | volumes: [{name: a, hostPath: {path: /a}}]
      latest | 403 | hostNetwork: true
      latest | 201 | securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: a}]}
      v1.31  | 403 | securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: a}]}
      """)
  void theBaselineIsThatOfItsVersion(String version, int code, String fields) {
    ok(label("@enforce: baseline, @enforce-version: " + version));
    assertThat(api.create(PODS, "spec: {" + fields + ", " + Api.CONTAINERS + "}").code()).isEqualTo(code);
  }

  @Test
  void aPolicyIsEnforcedOnceItIsBoundWithItsParameters() {
    ok(api.create(POLICIES, "spec: {paramKind: {apiVersion: v1, kind: ConfigMap}, matchConstraints: {resourceRules: "
        + "[{apiGroups: [apps], apiVersions: [v1], operations: ['*'], resources: [deployments]}]}, "
        + "variables: [{name: most, expression: int(params.data.most)}], validations: [{expression: "
        + "object.spec.replicas <= variables.most, messageExpression: \"'at most ' + string(variables.most)\"}]}"));
    ok(api.create(DEPLOYMENTS, "spec: {replicas: 5, " + Api.WORKLOAD + "}"));
    ok(api.create(BINDINGS,
        "spec: {policyName: a, validationActions: [Deny], paramRef: {name: a, parameterNotFoundAction: Deny}}"));
    assertThat(api.merge(DEPLOYMENTS + "/a", "spec: {replicas: 1}").object().text("message"))
        .contains("no params found");
    ok(api.create(MAPS, "data: {most: '2'}"));
    assertThat(api.merge(DEPLOYMENTS + "/a", "spec: {replicas: 3}").object().text("message")).isEqualTo(
        "deployments.apps \"a\" is forbidden: ValidatingAdmissionPolicy 'a' with binding 'a' "
            + "denied request: at most 2");
    ok(api.merge(BINDINGS + "/a", "spec: {validationActions: [Warn]}"));
    assertThat(api.merge(DEPLOYMENTS + "/a", "spec: {replicas: 3}").warnings()).hasSize(1);
    assertThat(api.merge(DEPLOYMENTS + "/a", "spec: {replicas: 2}").warnings()).isEmpty();
  }

  @Test
  void aPodGetsItsAccountsTokenSoItsOwnManifestNoLongerFitsIt() {
    api.server.admitServiceAccounts();
    assertThat(ok(api.create(PODS, POD)).object("spec").toString()).contains("kube-api-access-", "\"default\"");
    assertThat(api.server.handle(ApiRequest.put(PODS + "/a", api.manifest(PODS, POD))).code()).isEqualTo(422);
    String other = "metadata: {name: b}, spec: {serviceAccountName: a, " + Api.CONTAINERS + "}";
    assertThat(api.create(PODS, other).code()).isEqualTo(403);
    ok(api.create(ACCOUNTS, "automountServiceAccountToken: false, imagePullSecrets: [{name: pull}]"));
    assertThat(ok(api.create(PODS, other)).object("spec").names()).contains("imagePullSecrets")
        .doesNotContain("volumes");
  }

  @Test
  void aTokenIsGoodUntilItExpiresOrItsAccountGoes() {
    ok(api.create(ACCOUNTS, ""));
    Supplier<String> token = () -> ok(api.server.handle(ApiRequest.post(ACCOUNTS + "/a/token", object("spec: {}"))))
        .object("status").text("token");
    Function<String, String> user = text -> ok(api.server.handle(
        ApiRequest.post("/apis/authentication.k8s.io/v1/tokenreviews", object("spec: {token: " + text + "}"))))
        .object("status").object("user").text("username");
    String first = token.get();
    assertThat(user.apply(first)).isEqualTo("system:serviceaccount:default:a");
    api.loop.runFor(Duration.ofHours(2));
    assertThat(user.apply(first)).isEmpty();
    String second = token.get();
    ok(api.delete(ACCOUNTS + "/a"));
    assertThat(user.apply(second)).isEmpty();
  }

  @Test
  void classesFillInWhatTheyStandFor() {
    ok(api.create("/apis/networking.k8s.io/v1/ingressclasses",
        "metadata: {annotations: {ingressclass.kubernetes.io/is-default-class: 'true'}}, spec: {controller: a.b/c}"));
    assertThat(ok(api.create("/apis/networking.k8s.io/v1/namespaces/default/ingresses", "spec: {rules: [{host: a}]}"))
        .object("spec").text("ingressClassName")).isEqualTo("a");
    ok(api.create("/apis/node.k8s.io/v1/runtimeclasses",
        "handler: h, overhead: {podFixed: {cpu: '1'}}, scheduling: {nodeSelector: {a: b}}"));
    assertThat(ok(api.create(PODS, "spec: {runtimeClassName: a, " + Api.CONTAINERS + "}")).object("spec").fields())
        .containsEntry("overhead", object("cpu: '1'")).containsEntry("nodeSelector", object("a: b"));
  }

  @Test
  void theStandardRolesAndPriorityClassesCanBeRead() {
    assertThat(ok(api.get("/apis/rbac.authorization.k8s.io/v1/clusterroles/view")).toString()).contains("configmaps");
    String critical = "/apis/scheduling.k8s.io/v1/priorityclasses/system-node-critical";
    assertThat(ok(api.get(critical)).integer("value", 0)).isEqualTo(2_000_001_000L);
    assertThat(api.delete(critical).code()).isEqualTo(403);
  }

  @Test
  void aResizeRemovesNothingAndAPodWithNoNodeHasNoLog() {
    ok(api.create(PODS, "spec: {containers: [{name: c, image: i, resources: {requests: {cpu: '1', memory: 1Gi}}}]}"));
    assertThat(causes(api.merge(PODS + "/a/resize",
        "spec: {containers: [{name: c, image: i, resources: {requests: {cpu: '1'}}}]}")))
        .containsExactly("spec.containers[0].resources.requests Forbidden");
    assertThat(api.get(PODS + "/a/log").code()).isEqualTo(204);
  }
}
