# Pods leave a Node that fails or is deleted, and a Node that is back loses its taints.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: nodes
spec:
  controllers:
    - builtin: nodelifecycle
    - builtin: taint-eviction
    - builtin: podgc
  setup: [../manifests/shop-replicaset.yaml]
  steps:
    - generate:
        count: [3, 6]
        values:
          node: {oneOf: [node-1, node-2]}
          time: {oneOf: [10s, 1m, 6m]}
        steps:
          - failNode: $(node)
          - recoverNode: $(node)
          - addNode: node-4
          - wait: $(time)
    - recoverNode: node-1
    - failNode: node-2
    - expect: {matches: {kind: Node, metadata: {name: node-2}, spec: {taints: [{effect: NoExecute}]}}, within: 5m}
    - delete: {target: node/node-4, ignoreNotFound: true}
    - scale: {target: replicaset/shop, replicas: 3}
  always:
    - matches: {kind: Node, metadata: {name: node-3}, spec: {taints: []}}
  eventually:
    - matches: {kind: Node, metadata: {name: node-1}, spec: {taints: []}}
    - matches: {kind: ReplicaSet, status: {replicas: 3, readyReplicas: 3}}
    - count: {kind: Pod, selector: app=shop, exactly: 3}
