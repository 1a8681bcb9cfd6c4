# kubesim's own statefulset controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: statefulset
spec:
  controllers:
    - {builtin: statefulset, replicas: 2}
  steps:
    - apply: ../manifests/shop-statefulset.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          n: {range: [0, 6]}
          tag: {range: [1, 3]}
        steps:
          - scale: {target: statefulset/shop, replicas: $(n)}
          - setImage: {target: statefulset/shop, images: {web: "shop:$(tag)"}}
          - patch: {target: statefulset/shop, merge: {spec: {ordinals: {start: $(n)}}}}
          - patch: {target: statefulset/shop, merge: {spec: {updateStrategy: {rollingUpdate: {partition: $(n)}}}}}
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - drain: {node: $(node), ignoreDaemonSets: true, force: true}
          - uncordon: $(node)
    - scale: {target: statefulset/shop, replicas: 3}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: StatefulSet, status: {readyReplicas: 3}}
