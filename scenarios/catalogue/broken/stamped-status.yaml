# Each status holds the time, and each change of status brings a reconcile.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: stamped-status
  annotations:
    kubesim.dev/expect-violation: settles
    kubesim.dev/expect-cause: each change wakes it again
    kubesim.dev/fixed-twin: ../fixed/stamped-status.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.StampedStatus
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
