# A plain fabric8 controller keeps its billed Orders in memory, so a new leader bills them again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: failover-bills-twice
  annotations:
    kubesim.dev/expect-violation: one-invoice-per-order
    kubesim.dev/expect-cause: had already made in an earlier process
    kubesim.dev/fixed-twin: ../examples/failover.yaml
spec:
  setup: [../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.DoubleBillingController
      replicas: 2
      classpath: [../target/classes, ../target/lib/common/*]
  steps:
    - apply: ../manifests/first-order.yaml
    - settle: {}
    - apply: ../manifests/second-order.yaml
  faults: [watchDelay, failover]
  always:
    - name: one-invoice-per-order
      count: {kind: ConfigMap, selector: example.com/order, atMost: 2}
  eventually:
    - count: {kind: ConfigMap, selector: example.com/order=first, exactly: 1}
    - count: {kind: ConfigMap, selector: example.com/order=second, exactly: 1}
