# On Java Operator SDK 5.3.2, a delete during a status patch leaves the finalizer for ever (quarkus-operator-sdk issue
# 1353).
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: delete-during-status-patch
  annotations:
    kubesim.dev/expect-violation: deletion-finishes
    kubesim.dev/expect-cause: known bug of Java Operator SDK 5.3.2 \(java-operator-sdk issue 3398
    kubesim.dev/fixed-twin: ../clean/delete-during-status-patch.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CleanUpOnce
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.3.2/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - delete: greeting/hello
  cluster: {controllers: false}
