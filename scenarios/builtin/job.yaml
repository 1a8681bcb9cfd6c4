# kubesim's own job controller keeps its invariants through random steps.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: job
spec:
  cluster:
    pods: [{selector: app=shop, runTime: 3s}]
  limits: {settle: 2h}    # each lost Pod doubles the back-off
  controllers:
    - {builtin: job, replicas: 2}
  steps:
    - apply: ../manifests/shop-job.yaml
    - generate:
        count: [3, 8]
        values:
          node: {oneOf: [node-1, node-2]}
          n: {range: [0, 4]}
          flag: {oneOf: [false, true]}
        steps:
          - patch: {target: job/shop, merge: {spec: {parallelism: $(n)}}}
          - patch: {target: job/shop, merge: {spec: {suspend: $(flag)}}}
          - delete: {target: pod, selector: app=shop, limit: 1, noWait: true}
          - drain: $(node)
          - uncordon: $(node)
    - patch: {target: job/shop, merge: {spec: {parallelism: 2, suspend: false}}}
  eventually:
    - matches: {kind: Job, status: {conditions: [{type: Complete, status: "True"}]}}
