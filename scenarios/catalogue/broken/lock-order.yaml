# Two threads take two locks in opposite orders.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: lock-order
  annotations:
    kubesim.dev/expect-violation: deadlock
    kubesim.dev/expect-cause: different orders
    kubesim.dev/fixed-twin: ../fixed/lock-order.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.LockOrder
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
