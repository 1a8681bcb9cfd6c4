# The same as ../affected/delete-during-status-patch.yaml, on a release that lacks the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: delete-during-status-patch-clean
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CleanUpOnce
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - delete: greeting/hello
  cluster: {controllers: false}
