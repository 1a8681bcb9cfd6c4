# Clean-up cannot be repeated, so a crash in the middle of it keeps the finalizer for ever.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: clean-up-once
  annotations:
    kubesim.dev/expect-violation: deletion-finishes
    kubesim.dev/expect-cause: cut short after it had deleted ConfigMap
    kubesim.dev/fixed-twin: ../fixed/clean-up-once.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CleanUpOnce
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - delete: greeting/hello
  cluster: {controllers: false}
