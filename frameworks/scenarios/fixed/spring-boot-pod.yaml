# The jar runs as its own Deployment: a mounted ConfigMap moves its port, and the probes must find it there.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: spring-boot-pod
spec:
  setup: [../../../scenarios/manifests/greeting-crd.yaml, ../../spring-boot/operator.yaml]
  controllers:
    - jar: ../../spring-boot/target/operator.jar
      deployment: greeter
  steps:
    - apply: ../../../scenarios/manifests/hello.yaml
  eventually:
    - matches: {kind: ConfigMap, data: {text: "Hello, world"}}
    - matches: {kind: Deployment, metadata: {name: greeter}, status: {readyReplicas: 1}}
