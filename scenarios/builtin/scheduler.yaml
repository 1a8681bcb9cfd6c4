# The scheduler never overfills a Node and fills every Node in the end, and the kubelet runs what it is given.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scheduler
spec:
  controllers:
    - {builtin: scheduler, replicas: 2}
    - builtin: kubelet
  steps:
    - apply:
        apiVersion: apps/v1
        kind: ReplicaSet
        metadata: {name: shop}
        spec:
          replicas: 4
          selector: {matchLabels: {app: shop}}
          template:
            metadata: {labels: {app: shop}}
            spec:
              containers:    # a Node has room for one
                - {name: web, image: "shop:1", resources: {requests: {cpu: 40}}, envFrom: [{secretRef: {name: shop}}]}
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          size: {range: [0, 5]}
        steps:
          - scale: {target: replicaset/shop, replicas: $(size)}
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - apply: &secret {apiVersion: v1, kind: Secret, metadata: {name: shop}}
          - cordon: $(node)
          - uncordon: $(node)
    - apply: *secret
    - uncordon: node-1
    - uncordon: node-2
    - scale: {target: replicaset/shop, replicas: 4}
  always:
    - count: {kind: Pod, selector: app=shop, phase: Running, atMost: 3}
  eventually:
    - matches: {kind: ReplicaSet, status: {replicas: 4, readyReplicas: 3}}
    - matches: {kind: Pod, status: {conditions: [{type: PodScheduled, reason: Unschedulable}]}}
