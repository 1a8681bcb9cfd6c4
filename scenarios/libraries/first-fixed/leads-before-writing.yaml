# The same as ../affected/leads-before-writing.yaml, on the first release that fixes the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: leads-before-writing-first-fixed
spec:
  setup: [../../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
      replicas: 2
      classpath: [../../target/classes, ../../target/lib/fabric8-7.7.0/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/first-order.yaml
    - apply: ../../manifests/second-order.yaml
  cluster: {controllers: false}
