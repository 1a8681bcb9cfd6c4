# After a conflict it looks for its receipt in a cache, which a late watch has kept empty.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: retry-trusts-cache
  annotations:
    kubesim.dev/expect-violation: one-receipt
    kubesim.dev/fixed-twin: ../fixed/retry-trusts-cache.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml, ../../manifests/ledger.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.RetryTrustsCache
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  always:
    - name: one-receipt
      count: {kind: ConfigMap, selector: receipt, atMost: 1}
