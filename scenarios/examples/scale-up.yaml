# The operator waits for its own creates to reach the cache before it counts again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scale-up
spec:
  setup: [../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 7}
    - restart: {}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 7}
    - matches: {kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 7}}
