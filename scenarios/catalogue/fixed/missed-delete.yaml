# The fixed twin of ../broken/missed-delete.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: missed-delete-fixed
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.MissedDelete
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - settle: {}
    - delete: site/blog
  cluster: {controllers: false}
