# An error that the client does not retry, or gives up on, is only logged, so the status stays behind.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: logged-and-dropped
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: never sent it again
    kubesim.dev/fixed-twin: ../fixed/logged-and-dropped.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.LoggedAndDropped
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  faults: [standard]
  cluster: {controllers: false}
