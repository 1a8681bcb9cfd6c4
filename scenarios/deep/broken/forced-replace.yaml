# A conflict makes it delete and create the ledger, and a crash in between loses that.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: forced-replace
  annotations:
    kubesim.dev/expect-violation: ledger-moved
    kubesim.dev/fixed-twin: ../fixed/forced-replace.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.ForcedReplace
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  eventually:
    - name: ledger-moved
      matches: {kind: ConfigMap, metadata: {name: ledger}, data: {value: "shop:2", balance: "100"}}
