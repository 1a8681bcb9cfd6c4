# An autoscaler stays within its bounds, and ends at the count that the load asks for.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: horizontalpodautoscaler
spec:
  cluster:
    without: [scheduler]
  controllers:
    - builtin: horizontalpodautoscaler
  setup:
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: shop}
      spec:
        selector: {matchLabels: {app: shop}}
        template:
          metadata: {labels: {app: shop}}
          spec:
            nodeName: node-1
            containers: [{name: web, image: "shop:1", resources: {requests: {cpu: 1}}}]
  steps:
    - apply:
        apiVersion: autoscaling/v1
        kind: HorizontalPodAutoscaler
        metadata: {name: shop}
        spec:
          scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: shop}
          maxReplicas: 4
          targetCPUUtilizationPercentage: 50
    - generate:
        count: [3, 8]
        values:
          cpu: {oneOf: [100m, 900m, 1500m, 9000m]}
          size: {range: [1, 4]}
          time: {oneOf: [20s, 6m]}
        steps:
          - load: {target: replicaset/shop, cpu: $(cpu)}
          - scale: {target: replicaset/shop, replicas: $(size)}
          - patch: {target: hpa/shop, merge: {spec: {maxReplicas: $(size)}}}
          - wait: $(time)
    - patch: {target: hpa/shop, merge: {spec: {maxReplicas: 4}}}
    - load: {target: replicaset/shop, cpu: 800m}
  always:
    - count: {kind: Pod, selector: app=shop, atMost: 4}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 2}
    - matches: {kind: HorizontalPodAutoscaler, status: {currentReplicas: 2, desiredReplicas: 2}}
