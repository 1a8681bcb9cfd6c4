package dev.kubesim.scenarios;

/**
 * The Deployment ops/operator, with the right to do anything, for a fixture to run as. Each part is more keys, in
 * YAML's flow style.
 */
record OwnPod(String deployment, String pod, String container, String objects) {
  static final OwnPod PLAIN = new OwnPod("", "", "", "");

  OwnPod deployment(String keys) {
    return new OwnPod(deployment + keys + ",", pod, container, objects);
  }

  OwnPod pod(String keys) {
    return new OwnPod(deployment, pod + keys + ",", container, objects);
  }

  OwnPod container(String keys) {
    return new OwnPod(deployment, pod, container + keys + ",", objects);
  }

  /** Adds an object of the core group to its namespace. */
  OwnPod beside(String kind, String name, String keys) {
    return new OwnPod(deployment, pod, container,
        objects + "{apiVersion: v1, kind: %s, metadata: {name: %s}, %s},".formatted(kind, name, keys));
  }

  Trial running(String fixture, String keys) {
    return new Trial("main: dev.kubesim.fixtures.Hosted$" + fixture + ", deployment: operator"
        + (keys.isEmpty() ? "" : ", " + keys), "").and("""
            setup:
              - namespace: ops
                manifests: [%s
                  {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: operator},
                   roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin},
                   subjects: [{kind: ServiceAccount, namespace: ops, name: default}]},
                  {apiVersion: apps/v1, kind: Deployment, metadata: {name: operator}, spec: {%s
                   selector: {matchLabels: {app: operator}}, template: {metadata: {labels: {app: operator}},
                   spec: {%s containers: [{%s name: operator, image: operator}]}}}}]
            """.formatted(objects, deployment, pod, container.replace('\n', ' ')));
  }

  /** A check that the fixture has published these values. */
  static String seen(String data) {
    return seenIn("ops", data);
  }

  static String seenIn(String namespace, String data) {
    return "matches: {kind: ConfigMap, metadata: {name: seen, namespace: " + namespace + "}, data: {" + data + "}}";
  }
}
