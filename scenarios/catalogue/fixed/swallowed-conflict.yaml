# The fixed twin of ../broken/swallowed-conflict.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: swallowed-conflict-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SwallowedConflict
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
