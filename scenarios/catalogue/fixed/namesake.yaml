# The fixed twin of ../broken/namesake.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: namesake-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.Namesake
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - delete: greeting/hello
    - apply: ../../manifests/hello.yaml
  faults: [watchDelay]
  cluster: {controllers: false}
