# On fabric8 7.4.0, a candidate judges expiry by its own lease duration, not the holder's (kubernetes-client issue
# 7160).
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: judges-by-own-lease
  annotations:
    kubesim.dev/expect-violation: single-leader
    kubesim.dev/expect-cause: known bug of fabric8 7.4.0 \(kubernetes-client issue 7160
    kubesim.dev/fixed-twin: ../clean/judges-by-own-lease.yaml
spec:
  setup: [../../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
      name: patient
      env: {LEASE_SECONDS: 300}
      classpath: [../../target/classes, ../../target/lib/fabric8-7.4.0/*, ../../target/lib/common/*]
    - main: dev.kubesim.samples.billing.BillingController
      name: hasty
      classpath: [../../target/classes, ../../target/lib/fabric8-7.4.0/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/first-order.yaml
    - wait: 20s
    - apply: ../../manifests/second-order.yaml
  cluster: {controllers: false}
  faults: [watchDelay]
