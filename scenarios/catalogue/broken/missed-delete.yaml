# Clean-up hangs on the delete event, which a process that is down never gets.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: missed-delete
  annotations:
    kubesim.dev/expect-violation: leaked-children
    kubesim.dev/expect-cause: no owner
    kubesim.dev/fixed-twin: ../fixed/missed-delete.yaml
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.MissedDelete
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - settle: {}
    - delete: site/blog
  cluster: {controllers: false}
