# kubesim's own replicationcontroller controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: replicationcontroller
spec:
  controllers:
    - {builtin: replicationcontroller, replicas: 2}
  steps:
    - apply: ../manifests/shop-replicationcontroller.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          n: {range: [0, 6]}
        steps:
          - scale: {target: replicationcontroller/shop, replicas: $(n)}
          - delete: {target: replicationcontroller/shop, cascade: orphan}
          - apply: ../manifests/shop-replicationcontroller.yaml
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - label: {target: pod, selector: app=shop, limit: 1, remove: [app]}
          - drain: {node: $(node), ignoreDaemonSets: true, force: true}
          - uncordon: $(node)
    - apply: ../manifests/shop-replicationcontroller.yaml
    - scale: {target: replicationcontroller/shop, replicas: 3}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: ReplicationController, status: {readyReplicas: 3}}
