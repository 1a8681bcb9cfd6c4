# The fixed twin of ../broken/check-then-act.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: check-then-act-fixed
spec:
  setup: [../../manifests/site-crd.yaml, ../../manifests/two-sites.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CheckThenAct
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  cluster: {controllers: false}
