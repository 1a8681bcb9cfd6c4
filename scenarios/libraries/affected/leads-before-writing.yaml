# On fabric8 7.6.1, a restarted holder leads before its Lease write, which a rival wins (kubernetes-client issue
# 7350).
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: leads-before-writing
  annotations:
    kubesim.dev/expect-violation: single-leader
    kubesim.dev/expect-cause: known bug of fabric8 7.6.1 \(kubernetes-client issue 7350
    kubesim.dev/fixed-twin: ../clean/leads-before-writing.yaml
spec:
  setup: [../../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
      replicas: 2
      classpath: [../../target/classes, ../../target/lib/fabric8-7.6.1/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/first-order.yaml
    - apply: ../../manifests/second-order.yaml
  cluster: {controllers: false}
