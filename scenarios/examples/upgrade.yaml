# Version 1 of the operator makes a Deployment, and version 2 takes it over.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: upgrade
spec:
  setup:
    - ../manifests/greeting-crd.yaml
    - {manifests: ../manifests/greeter-operator.yaml, namespace: operators}
  controllers:
    - main: dev.kubesim.samples.upgrade.GreeterOperator
      deployment: operators/greeter-operator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
    - settle: {}
    - replaceController: {args: [v2]}
  eventually:
    - name: greeter-is-upgraded
      count: {kind: Pod, selector: "app=hello,version=v2", exactly: 1}
