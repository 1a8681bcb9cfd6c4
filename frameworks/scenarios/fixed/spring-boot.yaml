# A card is named after its Greeting, so a restart finds it again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: spring-boot-fixed
spec:
  setup: [../../../scenarios/manifests/greeting-crd.yaml]
  controllers:
    - jar: ../../spring-boot/target/operator.jar
      args: [--cards.random-names=false]
  steps:
    - apply: ../../../scenarios/manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  always:
    - name: one-card
      count: {kind: ConfigMap, selector: card=hello, atMost: 1}
  eventually:
    - name: card-is-current
      matches: {kind: ConfigMap, data: {text: "Hello, cluster"}}
