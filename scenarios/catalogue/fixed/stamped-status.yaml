# The fixed twin of ../broken/stamped-status.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: stamped-status-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.StampedStatus
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
