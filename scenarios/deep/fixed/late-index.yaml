# The index is written at every reconcile.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: late-index-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.LateIndex
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
  cluster: {controllers: false}
  eventually:
    - name: index-current
      matches: {kind: ConfigMap, metadata: {name: index}, data: {value: "shop:2"}}
