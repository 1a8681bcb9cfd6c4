# It drops the backup only once the ledger is back.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: undo-cut-short-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.UndoCutShort
      args: [fixed]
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
