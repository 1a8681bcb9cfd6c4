# The repair reports the generation that it acted on.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: repair-claims-latest-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.RepairClaimsLatest
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  eventually:
    - name: card-current
      matches: {kind: ConfigMap, metadata: {name: card}, data: {value: cluster}}
