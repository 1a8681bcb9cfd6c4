# A crash between creating a child and recording it makes a second child.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: recorded-later
  annotations:
    kubesim.dev/expect-violation: duplicate-children
    kubesim.dev/expect-cause: makes a child again
    kubesim.dev/fixed-twin: ../fixed/recorded-later.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.RecordedLater
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
