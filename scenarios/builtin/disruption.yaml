# No drain takes more Pods than a budget allows, and the budget's status ends up right.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: disruption
spec:
  controllers:
    - {builtin: disruption, replicas: 2}
  setup: [../manifests/shop-replicaset.yaml]
  steps:
    - scale: {target: replicaset/shop, replicas: 3}
    - apply:
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata: {name: shop}
        spec: {maxUnavailable: 1, selector: {matchLabels: {app: shop}}}
    - expect: {matches: {kind: PodDisruptionBudget, status: {expectedPods: 3, currentHealthy: 3}}, within: 5m}
    - enable: within-budget
    - generate:
        count: [2, 5]
        values:
          node: {oneOf: [node-1, node-2]}
        steps:
          - drain: $(node)
          - uncordon: $(node)
  always:
    - name: within-budget
      count: {kind: Pod, selector: app=shop, phase: Running, atLeast: 2}
  eventually:
    - matches: {kind: PodDisruptionBudget, status: {currentHealthy: 3, disruptionsAllowed: 1, disruptedPods: null}}
