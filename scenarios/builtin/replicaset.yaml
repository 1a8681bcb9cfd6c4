# kubesim's own replicaset controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: replicaset
spec:
  controllers:
    - {builtin: replicaset, replicas: 2}
  steps:
    - apply: ../manifests/shop-replicaset.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          n: {range: [0, 6]}
        steps:
          - scale: {target: replicaset/shop, replicas: $(n)}
          - delete: {target: replicaset/shop, cascade: orphan}
          - apply: ../manifests/shop-replicaset.yaml
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - label: {target: pod, selector: app=shop, limit: 1, remove: [app]}
          - drain: {node: $(node), ignoreDaemonSets: true, force: true}
          - uncordon: $(node)
    - apply: ../manifests/shop-replicaset.yaml
    - scale: {target: replicaset/shop, replicas: 3}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: ReplicaSet, status: {readyReplicas: 3}}
