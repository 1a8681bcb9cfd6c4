# After a crash, an edit that lands during the repair is reported as done.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: repair-claims-latest
  annotations:
    kubesim.dev/expect-violation: card-current
    kubesim.dev/fixed-twin: ../fixed/repair-claims-latest.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.RepairClaimsLatest
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  eventually:
    - name: card-current
      matches: {kind: ConfigMap, metadata: {name: card}, data: {value: cluster}}
