# The same as ../affected/judges-by-own-lease.yaml, on a release that lacks the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: judges-by-own-lease-clean
spec:
  setup: [../../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
      name: patient
      env: {LEASE_SECONDS: 300}
      classpath: [../../target/classes, ../../target/lib/common/*]
    - main: dev.kubesim.samples.billing.BillingController
      name: hasty
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/first-order.yaml
    - wait: 20s
    - apply: ../../manifests/second-order.yaml
  cluster: {controllers: false}
  faults: [watchDelay]
