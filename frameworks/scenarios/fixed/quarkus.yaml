# The card is written before the status says so.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: quarkus-fixed
spec:
  setup: [../../../scenarios/manifests/greeting-crd.yaml]
  controllers:
    - jar: ../../quarkus/target/quarkus-app/quarkus-run.jar
      env: {CARDS_REPORT_FIRST: "false"}
  steps:
    - apply: ../../../scenarios/manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  eventually:
    - name: card-is-current
      matches: {kind: ConfigMap, data: {text: "Hello, cluster"}}
