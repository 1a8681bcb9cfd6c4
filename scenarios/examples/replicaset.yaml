# kubesim's own ReplicaSet controller, under the same faults and checks as any other.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: replicaset
spec:
  controllers:
    - builtin: replicaset
  steps:
    - apply: ../manifests/shop-replicaset.yaml
    - scale: {target: replicaset/shop, replicas: 2}
    - restart: {}
    - scale: {target: replicaset/shop, replicas: 4}
  always:
    - name: at-most-five-pods
      count: {kind: Pod, selector: app=shop, atMost: 5}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 4}
    - matches: {kind: ReplicaSet, metadata: {name: shop}, status: {readyReplicas: 4}}
