# The fixed twin of ../broken/fragile-worker.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: fragile-worker-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.FragileWorker
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
