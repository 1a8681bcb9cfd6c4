# A deleted Namespace is emptied, a namesake is spared and furnished, and its quota counts what is there.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: namespace
spec:
  controllers:
    - builtin: namespace
    - builtin: serviceaccount
    - builtin: root-ca-cert-publisher
    - builtin: resourcequota
  steps:
    - apply: &team
        - {apiVersion: v1, kind: Namespace, metadata: {name: team}}
        - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: team}, spec: {hard: {configmaps: 5}}}
    - generate:
        count: [2, 5]
        steps:
          - apply: *team
          - apply: {apiVersion: v1, kind: Secret, metadata: {name: old, namespace: team}}
          - delete: {target: serviceaccount/default, namespace: team, ignoreNotFound: true}
          - delete: {target: configmap/kube-root-ca.crt, namespace: team, ignoreNotFound: true}
    - delete: namespace/team
    - apply: *team
    - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: new, namespace: team}}
  always:
    - matches: {kind: ConfigMap, metadata: {name: new, namespace: team}}
  eventually:
    - count: {kind: Secret, namespace: team, exactly: 0}
    - count: {kind: ServiceAccount, namespace: team, exactly: 1}
    - matches: {kind: ResourceQuota, metadata: {namespace: team}, status: {used: {configmaps: "2"}}}
