# A crash cuts a move short, and a second crash during the restore loses the ledger.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: hasty-restore
  annotations:
    kubesim.dev/expect-violation: ledger-moved
    kubesim.dev/fixed-twin: ../fixed/hasty-restore.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.HastyRestore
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
