# The fixed twin of ../broken/recorded-later.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: recorded-later-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.RecordedLater
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
