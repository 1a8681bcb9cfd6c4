# On Java Operator SDK 5.1.1, the first reconcile after a restart can see no children (java-operator-sdk pull request
# 2881).
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: index-not-filled
  annotations:
    kubesim.dev/expect-violation: never-more-than-five
    kubesim.dev/expect-cause: known bug of Java Operator SDK 5.1.1 \(java-operator-sdk pull request 2881
    kubesim.dev/fixed-twin: ../clean/index-not-filled.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      classpath: [../../target/classes, ../../target/lib/josdk-5.1.1/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - settle: {}
    - restart: {}
  cluster: {controllers: false}
  always:
    - name: never-more-than-five
      count: {kind: Pod, selector: app=shop, atMost: 5}
