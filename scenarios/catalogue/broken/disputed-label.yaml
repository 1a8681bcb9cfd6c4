# A dependent resource insists on a label that another controller decides.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: disputed-label
  annotations:
    kubesim.dev/expect-violation: field-fight
    kubesim.dev/expect-cause: each undo the other's change to metadata.labels.tier
    kubesim.dev/fixed-twin: ../fixed/disputed-label.yaml
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.DisputedLabel
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
    - main: dev.kubesim.samples.catalogue.TierPolicy
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
  cluster: {controllers: false}
