# The fixed twin of ../broken/lock-order.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: lock-order-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.LockOrder
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
