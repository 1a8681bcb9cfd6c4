# A crash between the last two writes of a long reconcile leaves the index stale.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: late-index
  annotations:
    kubesim.dev/expect-violation: index-current
    kubesim.dev/fixed-twin: ../fixed/late-index.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.LateIndex
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
  cluster: {controllers: false}
  eventually:
    - name: index-current
      matches: {kind: ConfigMap, metadata: {name: index}, data: {value: "shop:2"}}
