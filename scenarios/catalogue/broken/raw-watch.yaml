# A bare watch is not opened again after a 410, so later edits go unseen.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: raw-watch
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: its watch did not recover
    kubesim.dev/fixed-twin: ../fixed/raw-watch.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.RawWatch
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  faults: [watchExpiry]
