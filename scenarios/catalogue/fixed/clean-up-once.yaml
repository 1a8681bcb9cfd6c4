# The fixed twin of ../broken/clean-up-once.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: clean-up-once-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CleanUpOnce
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - delete: greeting/hello
  cluster: {controllers: false}
