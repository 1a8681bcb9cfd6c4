# The SDK reconciles a deleted object and its namesake at once, and the old status lands last.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: namesake
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: an earlier object of the same name
    kubesim.dev/fixed-twin: ../fixed/namesake.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.Namesake
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - delete: greeting/hello
    - apply: ../../manifests/hello.yaml
  faults: [watchDelay]
  cluster: {controllers: false}
