# The collector spares what is orphaned or still has an owner, and leaves nothing else behind.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: garbagecollector
spec:
  cluster:
    without: [scheduler]
  controllers:
    - {builtin: garbagecollector, replicas: 2}
  setup:
    - &kept
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: kept}
      spec:
        selector: {matchLabels: {app: kept}}
        template:
          metadata: {labels: {app: kept}}
          spec: {containers: [{name: web, image: "shop:1"}]}
  steps:
    - apply: ../manifests/shop-deployment.yaml
    - expect: {count: {kind: Pod, selector: app=kept, exactly: 1}, within: 1m}
    - enable: spared
    - generate:
        count: [3, 6]
        values:
          cascade: {oneOf: [background, foreground, orphan]}
        steps:
          - apply: ../manifests/shop-deployment.yaml
          - delete: {target: deployment/shop, cascade: $(cascade), noWait: true, ignoreNotFound: true}
          - delete: {target: replicaset/kept, cascade: orphan, noWait: true, ignoreNotFound: true}
          - apply: *kept
    - settle: {}
    # A new owner adopts whatever was orphaned, and takes it along.
    - apply: ../manifests/shop-deployment.yaml
    - settle: {}
    - delete: deployment/shop
  always:
    - name: spared
      count: {kind: Pod, selector: app=kept, atLeast: 1}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 0}
    - count: {kind: ReplicaSet, selector: app=shop, exactly: 0}
