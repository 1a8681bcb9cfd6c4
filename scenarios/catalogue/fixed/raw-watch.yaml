# The fixed twin of ../broken/raw-watch.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: raw-watch-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.RawWatch
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  faults: [watchExpiry]
