# It makes up for a credit in one write.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: credited-twice-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.CreditedTwice
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  eventually:
    - name: credited-once
      matches: {kind: ConfigMap, metadata: {name: ledger}, data: {value: "shop:2", balance: "110"}}
