# The fixed twin of ../broken/overtaking-workers.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: overtaking-workers-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.OvertakingWorkers
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - patch: {target: greeting/hello, merge: {spec: {who: operator}}}
  cluster: {controllers: false}
