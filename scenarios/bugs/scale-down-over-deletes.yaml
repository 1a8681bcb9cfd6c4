# The operator picks victims from a list that still has the Pods it deleted, and drops too far.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scale-down-over-deletes
  annotations:
    kubesim.dev/expect-violation: expectations
    kubesim.dev/expect-cause: a cache that lacks its own deletes
    kubesim.dev/fixed-twin: ../examples/scale-down.yaml
spec:
  setup: [../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.OverDeletingOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 3}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 3}}
