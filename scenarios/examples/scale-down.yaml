# The operator waits for its own deletes to reach the cache before it counts again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scale-down
spec:
  setup: [../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 3}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 3}
    - matches: {kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 3}}
