# The map is a concurrent one.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: shared-map-fixed
spec:
  setup: [../../manifests/site-crd.yaml, ../../manifests/two-sites.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SharedMap
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  cluster: {controllers: false}
