# A conflict is ignored, and no event follows it, so the status stays behind.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: swallowed-conflict
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: never sent that write again
    kubesim.dev/fixed-twin: ../fixed/swallowed-conflict.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SwallowedConflict
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
