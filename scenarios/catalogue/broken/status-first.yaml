# The status says done before the work is, so a crash in between leaves the work undone.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: status-first
  annotations:
    kubesim.dev/expect-violation: end-state
    kubesim.dev/expect-cause: cut short
    kubesim.dev/fixed-twin: ../fixed/status-first.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.StatusFirst
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
