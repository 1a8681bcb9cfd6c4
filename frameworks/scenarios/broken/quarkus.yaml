# The status says done before the card is written, so a crash in between loses the card.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: quarkus
  annotations:
    kubesim.dev/expect-violation: card-is-current
spec:
  setup: [../../../scenarios/manifests/greeting-crd.yaml]
  controllers:
    - jar: ../../quarkus/target/quarkus-app/quarkus-run.jar
      env: {CARDS_REPORT_FIRST: "true"}
  steps:
    - apply: ../../../scenarios/manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  eventually:
    - name: card-is-current
      matches: {kind: ConfigMap, data: {text: "Hello, cluster"}}
