# The fixed twin of ../broken/logged-and-dropped.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: logged-and-dropped-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.LoggedAndDropped
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  faults: [standard]
  cluster: {controllers: false}
