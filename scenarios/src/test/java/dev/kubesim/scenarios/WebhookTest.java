package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.internal.http.Certificates;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A controller's own webhooks are called through their Service. */
class WebhookTest {
  private static final String INJECTED = "annotations: {cert-manager.io/inject-ca-from: operators/webhook}";
  private static final String SERVICE = "service: {namespace: operators, name: webhook}";
  private static final String LABELLED =
      "eventually: [{matches: {kind: Secret, metadata: {name: a, labels: {seen: 'yes'}}}}]";
  private static final String WIDGETS = """
      {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
        metadata: {name: widgets.example.com, %s}, spec: {group: example.com, scope: Namespaced,
        names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true, %3$s},
        {name: v2, served: true, storage: false, %3$s}], conversion: {strategy: Webhook,
        webhook: {conversionReviewVersions: [v1], clientConfig: {%s}}}}}""".formatted(INJECTED, SERVICE,
      "schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}").replace('\n', ' ');

  /** The fixture in its Pod, with these set-up objects after its own. */
  private static Trial served(String args, String... objects) {
    return new Trial("main: dev.kubesim.fixtures.Reviewer, deployment: greeter-operator, args: [" + args + "]", "")
        .and("""
            setup:
              - {manifests: manifests/greeter-with-certificate.yaml, namespace: operators}
              - {apiVersion: v1, kind: Namespace, metadata: {name: ops}}
              - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: all},
                 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
                 subjects: [{kind: Group, name: 'system:serviceaccounts'}]}
            """ + Stream.of(objects).map(object -> "  - " + object + "\n").collect(Collectors.joining()));
  }

  private static String webhook(String metadata, String resource, String keys) {
    return ("{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, "
        + "metadata: {name: m, %s}, webhooks: [{name: m.example.com, sideEffects: None, "
        + "admissionReviewVersions: [v1], %s, namespaceSelector: "
        + "{matchLabels: {kubernetes.io/metadata.name: default}}, rules: [{operations: [CREATE, UPDATE], "
        + "apiGroups: ['*'], apiVersions: [v1], resources: [%s]}]}]}").formatted(metadata, keys, resource);
  }

  private static String onSecrets(String keys) {
    return webhook(INJECTED, "secrets", "clientConfig: {" + SERVICE + "}" + keys);
  }

  private static String secret(String name) {
    return "{apiVersion: v1, kind: Secret, metadata: {name: " + name + "}}";
  }

  private static String widget(String version, int size) {
    return "{apiVersion: example.com/%s, kind: Widget, metadata: {name: a}, spec: {size: %d}}".formatted(version, size);
  }

  @Test
  void setUpAndStepsWaitForAWebhookThatIsDown() {
    assertThat(served("", onSecrets(""), secret("a")).and("""
        faults: []
        steps:
          - delete: {target: pods, selector: app=greeter-operator, namespace: operators}
          - expect: {refused: {create: %s}, message: that name is bad}
        """.formatted(secret("bad"))).and(LABELLED).report(2)).startsWith("HELD");
  }

  @Test
  void aBuiltInControllersWritesAreReviewed() {
    assertThat(served("", webhook(INJECTED, "endpoints", "clientConfig: {" + SERVICE + "}"),
        "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{port: 1}]}}")
        .and("faults: []\n" + LABELLED.replace("Secret", "Endpoints")).report(1)).startsWith("HELD");
  }

  @Test
  void aCallThatTimesOutUnderIgnoreIsWarnedOf() {
    assertThat(served("busy", onSecrets(", failurePolicy: Ignore, timeoutSeconds: 2")).and("""
        faults: []
        steps: [{create: %s}]
        eventually: [{count: {kind: Secret, selector: '!seen', exactly: 1}}]
        """.formatted(secret("slow"))).report(1)).startsWith("HELD")
        .contains("every call to the webhook m.example.com failed");
  }

  @Test
  void aWebhookThatNothingServesIsNamed() {
    String elsewhere = "clientConfig: {service: {namespace: other, name: other}}";
    String rest = "faults: []\nsteps: [{create: " + secret("a") + "}]";
    assertThat(served("", webhook("", "secrets", elsewhere)).and(rest).report(1)).startsWith("INCONCLUSIVE")
        .contains("m.example.com", "service \"other\" not found");
    assertThat(served("busy", webhook("", "secrets", elsewhere + ", failurePolicy: Ignore")).and(rest).report(1))
        .startsWith("HELD").contains("the webhook m.example.com was skipped");
  }

  @Test
  void aServiceStandsInForSomebodyElsesWebhook() {
    assertThat(served("busy", webhook("", "secrets", "clientConfig: {url: 'https://policy.test/check'}"), secret("a"))
        .and("faults: []\nservices: [{host: policy.test, class: dev.kubesim.fixtures.Reviewer$StandIn}]\n" + LABELLED)
        .report(1)).startsWith("HELD");
  }

  @Test
  void aBundleThatIsPatchedInLaterDecidesWhoIsTrusted() {
    Function<String, String> trusting = pem -> webhook("", "secrets", "clientConfig: {" + SERVICE + ", caBundle: "
        + Base64.getEncoder().encodeToString(pem.getBytes(StandardCharsets.UTF_8)) + "}");
    assertThat(served("", trusting.apply(Certificates.issuePem(List.of("other")).certificate())).and("""
        faults: []
        limits: {settle: 5s}
        steps:
          - expect: {refused: {create: %s}, message: "tls: "}
          - apply: %s
          - create: %1$s
        """.formatted(secret("a"), trusting.apply(Certificates.authorityPem()))).and(LABELLED).report(1))
        .startsWith("HELD");
  }

  @Test
  void aServerThatCannotBeTrustedIsRefused() {
    String rest = "faults: []\nlimits: {settle: 5s}\nsteps: [{create: " + secret("a") + "}]";
    assertThatThrownBy(() -> served("plain", onSecrets(", timeoutSeconds: 30")).and(rest).report(1))
        .hasMessageContaining("failed calling webhook");
    assertThatThrownBy(() -> served("", webhook("", "secrets", "clientConfig: {" + SERVICE + "}")).and(rest).report(1))
        .hasMessageContaining("tls: ").hasMessageContaining("caBundle");
  }

  @Test
  void aConversionWebhookServesStepsWatchesAndChecks() {
    assertThat(served("widgets", WIDGETS).and("""
        steps:
          - apply: %s
          - expect: {matches: %s}
          - apply: %s
        always:
          - cel: "widgets.all(w, w.spec.size in (w.apiVersion.endsWith('v2') ? [30, 50] : [3, 5]))"
        eventually:
          - matches: %s
          - %s
        """.formatted(widget("v2", 30), widget("v2", 30), widget("v1", 5), widget("v2", 50), OwnPod.seen("size: '50'")))
        .report(8)).startsWith("HELD");
  }

  @Test
  void aCheckThatNeedsAConversionThatNeverCameHasNotHeld() {
    assertThat(Trial.steps("- apply: " + WIDGETS + "\n- apply: " + widget("v1", 5))
        .and("always: [{matches: " + widget("v2", 7) + "}]").report(1)).startsWith("INCONCLUSIVE")
        .contains("reads a version that no conversion webhook has given");
  }
}
