# A refusal makes it undo a move, and a crash during the undoing loses the ledger.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: undo-cut-short
  annotations:
    kubesim.dev/expect-violation: ledger-moved
    kubesim.dev/fixed-twin: ../fixed/undo-cut-short.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.UndoCutShort
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  faults: [denial, crash]
  eventually:
    - name: ledger-moved
      matches: {kind: ConfigMap, metadata: {name: ledger}, data: {value: "shop:2", balance: "100"}}
