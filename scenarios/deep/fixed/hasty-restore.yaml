# The restore keeps the backup until the ledger is back.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: hasty-restore-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.HastyRestore
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  eventually:
    - name: ledger-moved
      matches: {kind: ConfigMap, metadata: {name: ledger}, data: {value: "shop:2", balance: "100"}}
