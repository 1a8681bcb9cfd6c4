# The name of a child is kept only in a file, so a restart makes a second child.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: ledger-in-a-file
  annotations:
    kubesim.dev/expect-violation: duplicate-children
    kubesim.dev/expect-cause: makes a child again
    kubesim.dev/fixed-twin: ../fixed/ledger-in-a-file.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.LedgerInAFile
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
