# kubesim's own daemonset controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: daemonset
spec:
  controllers:
    - {builtin: daemonset, replicas: 2}
  steps:
    - apply: ../manifests/shop-daemonset.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          tag: {oneOf: [1, 2, 3, unready]}
          bounds:
            oneOf: [{maxSurge: 0, maxUnavailable: 2}, {maxSurge: 1, maxUnavailable: 0}]
        steps:
          - setImage: {target: daemonset/shop, images: {web: "shop:$(tag)"}}
          - patch: {target: daemonset/shop, merge: {spec: {updateStrategy: {rollingUpdate: $(bounds)}}}}
          - addNode: {node: node-4, taints: ["dedicated=db:NoSchedule"]}
          - delete: node/$(node)
          - addNode: node-5
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - label: {target: pod, selector: app=shop, limit: 1, remove: [app]}
    - setImage: {target: daemonset/shop, images: {web: "shop:4"}}
    - delete: {target: node/node-1, ignoreNotFound: true}
    - delete: {target: node/node-2, ignoreNotFound: true}
    - delete: {target: node/node-5, ignoreNotFound: true}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 1}
    - matches: {kind: DaemonSet, status: {updatedNumberScheduled: 1}}
