# Two workers reconcile one object, and the slower writes an older status over a newer.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: overtaking-workers
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: older status
    kubesim.dev/fixed-twin: ../fixed/overtaking-workers.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.OvertakingWorkers
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - patch: {target: greeting/hello, merge: {spec: {who: operator}}}
  cluster: {controllers: false}
