# kubesim's own deployment controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: deployment
spec:
  controllers:
    - {builtin: deployment, replicas: 2}
  steps:
    - apply: ../manifests/shop-deployment.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          n: {range: [0, 6]}
          tag: {oneOf: [1, 2, 3, unready]}
          bounds:
            oneOf: [{maxSurge: 0, maxUnavailable: 1}, {maxSurge: 2, maxUnavailable: 0}, {maxSurge: 50%, maxUnavailable: 50%}]
        steps:
          - scale: {target: deployment/shop, replicas: $(n)}
          - setImage: {target: deployment/shop, images: {web: "shop:$(tag)"}}
          - rolloutRestart: deployment/shop
          - patch: {target: deployment/shop, merge: {spec: {paused: true}}}
          - patch: {target: deployment/shop, merge: {spec: {paused: false}}}
          - patch: {target: deployment/shop, merge: {spec: {strategy: {type: RollingUpdate, rollingUpdate: $(bounds)}}}}
          - patch: {target: deployment/shop, merge: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}}
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - label: {target: pod, selector: app=shop, limit: 1, remove: [app]}
          - drain: {node: $(node), ignoreDaemonSets: true, force: true}
          - uncordon: $(node)
    - patch: {target: deployment/shop, strategic: {spec: {paused: false, replicas: 3}}}
    - setImage: {target: deployment/shop, images: {web: "shop:4"}}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: Deployment, status: {readyReplicas: 3}}
    - matches: {kind: Deployment, status: {updatedReplicas: 3}}
