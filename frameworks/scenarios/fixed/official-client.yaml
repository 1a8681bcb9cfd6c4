# The fixed twin of ../broken/official-client.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: official-client-fixed
spec:
  setup: [../../../scenarios/manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.official.WebAppOperator
      args: [fixed]
      replicas: 2
      classpath: [../../official-client/target/classes, ../../official-client/target/dependency/*]
  steps:
    - apply: ../../../scenarios/manifests/shop.yaml
    - settle: {}
    - scale: {target: webapp/shop, replicas: 7}
  eventually:
    - count: {kind: Pod, exactly: 7}
