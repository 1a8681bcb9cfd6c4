# The fixed twin of ../broken/disputed-label.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: disputed-label-fixed
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.DisputedLabel
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
    - main: dev.kubesim.samples.catalogue.TierPolicy
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
  cluster: {controllers: false}
