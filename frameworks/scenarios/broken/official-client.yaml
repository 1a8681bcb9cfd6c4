# An operator on the official client counts a cache that lacks its own creates, and makes too many Pods.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: official-client
  annotations:
    kubesim.dev/expect-violation: expectations
spec:
  setup: [../../../scenarios/manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.official.WebAppOperator
      args: [broken]
      replicas: 2
      classpath: [../../official-client/target/classes, ../../official-client/target/dependency/*]
  steps:
    - apply: ../../../scenarios/manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 7}
  eventually:
    - count: {kind: Pod, exactly: 7}
