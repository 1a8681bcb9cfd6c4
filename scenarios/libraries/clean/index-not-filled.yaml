# The same as ../affected/index-not-filled.yaml, on a release that lacks the bug.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: index-not-filled-clean
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      classpath: [../../target/classes, ../../target/lib/josdk-5.1.2/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - settle: {}
    - restart: {}
  cluster: {controllers: false}
  always:
    - name: never-more-than-five
      count: {kind: Pod, selector: app=shop, atMost: 5}
