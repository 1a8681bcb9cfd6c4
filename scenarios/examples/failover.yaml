# A plain fabric8 controller names each invoice after its Order, so a new leader cannot issue it again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: failover
spec:
  setup: [../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.billing.BillingController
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
