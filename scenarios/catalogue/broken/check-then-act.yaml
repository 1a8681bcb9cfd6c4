# Two workers check a concurrent set before either adds to it, and both create the index.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: check-then-act
  annotations:
    kubesim.dev/expect-violation: duplicate-children
    kubesim.dev/expect-cause: makes a child again
    kubesim.dev/fixed-twin: ../fixed/check-then-act.yaml
spec:
  setup: [../../manifests/site-crd.yaml, ../../manifests/two-sites.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CheckThenAct
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  cluster: {controllers: false}
