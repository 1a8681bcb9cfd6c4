# Two reconciles change one HashMap at the same time.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: shared-map
  annotations:
    kubesim.dev/expect-violation: data-race
    kubesim.dev/expect-cause: no lock keeps the other thread out
    kubesim.dev/fixed-twin: ../fixed/shared-map.yaml
spec:
  setup: [../../manifests/site-crd.yaml, ../../manifests/two-sites.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SharedMap
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  cluster: {controllers: false}
