package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A controller that is given a ServiceAccount may do only what its roles allow. */
class PermissionsTest {
  private static String report(String podVerbs) {
    return new Trial("main: dev.kubesim.samples.webapp.WebAppOperator, serviceAccount: operators/shop", "").and("""
        setup:
          - manifests/webapp-crd.yaml
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata: {name: shop}
            rules:
              - {apiGroups: [example.com], resources: [webapps, webapps/status], verbs: ["*"]}
              - {apiGroups: [""], resources: [pods], verbs: [%s]}
          - apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRoleBinding
            metadata: {name: shop}
            roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop}
            subjects: [{kind: ServiceAccount, namespace: operators, name: shop}]
        steps: [{apply: manifests/shop.yaml}, {settle: {}}, {scale: {target: webapp/shop, replicas: 2}}]
        """.formatted(podVerbs)).report(3);
  }

  @Test
  void enoughVerbsHold() {
    assertThat(report("list, watch, create, delete")).startsWith("HELD").containsPattern("checks held .*permissions");
  }

  @Test
  void aVerbThatAReconcileNeedsIsNamed() {
    assertThat(report("list, watch, create")).startsWith("FAILED trial: check \"permissions\"")
        .contains("web-app-operator may not delete pods in namespace default", "WebAppReconciler.java:");
  }

  @Test
  void aVerbThatAnInformerNeedsIsNamed() {
    assertThat(report("create, delete")).startsWith("FAILED trial: check \"permissions\"")
        .contains("may not list pods cluster-wide");
  }
}
