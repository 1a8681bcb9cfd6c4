# Nothing catches a conflict, so it kills the only worker.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: fragile-worker
  annotations:
    kubesim.dev/expect-violation: uncaught-exception
    kubesim.dev/expect-cause: nothing catches it
    kubesim.dev/fixed-twin: ../fixed/fragile-worker.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.FragileWorker
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
