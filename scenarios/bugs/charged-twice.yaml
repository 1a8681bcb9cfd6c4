# A crash between calling a payment API and recording the charge makes a second charge.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: charged-twice
  annotations:
    kubesim.dev/expect-violation: one-charge
    kubesim.dev/expect-cause: had already taken effect
    kubesim.dev/fixed-twin: ../examples/charged-once.yaml
spec:
  setup: [../manifests/order-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.payment.PaymentReconciler
      args: [broken]
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  services:
    - host: payments.example.test
      class: dev.kubesim.samples.payment.FakePayments
  steps:
    - apply: ../manifests/first-order.yaml
  always:
    - name: one-charge
      # The body names the Order by its UID, so one that is deleted and made again is charged anew.
      cel: calls.all(call, calls.filter(other, other.body == call.body && other.status == 201).size() <= 1)
  eventually:
    - cel: {each: order, rule: "has(self.metadata.annotations) && 'example.com/charge' in self.metadata.annotations"}
  cluster: {controllers: false}
