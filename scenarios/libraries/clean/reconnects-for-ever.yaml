# The same as ../affected/reconnects-for-ever.yaml, on a release that lacks the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: reconnects-for-ever-clean
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SwallowedConflict
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  faults: [standard]
