# The operator counts a cache that lacks its own creates, and makes too many Pods.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scale-up-over-creates
  annotations:
    kubesim.dev/expect-violation: expectations
    kubesim.dev/expect-cause: a cache that lacks its own creates
    kubesim.dev/fixed-twin: ../examples/scale-up.yaml
spec:
  setup: [../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.OverCreatingOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 7}
    - restart: {}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 7}
    - matches: {kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 7}}
