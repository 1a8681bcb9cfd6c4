# A second conflict fails the reconcile, which is then tried again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: retries-once-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.RetriesOnce
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
  cluster: {controllers: false}
  eventually:
    - name: ledger-moved
      matches: {kind: ConfigMap, metadata: {name: ledger}, data: {value: "shop:2", balance: "100"}}
