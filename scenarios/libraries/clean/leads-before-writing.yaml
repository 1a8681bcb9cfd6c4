# The same as ../affected/leads-before-writing.yaml, on a release that lacks the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: leads-before-writing-clean
spec:
  setup: [../../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
      replicas: 2
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/first-order.yaml
    - apply: ../../manifests/second-order.yaml
  cluster: {controllers: false}
