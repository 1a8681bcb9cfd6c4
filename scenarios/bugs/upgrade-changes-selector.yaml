# Version 2 of the operator wants another selector than version 1 gave its Deployment, and is refused for ever.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: upgrade-changes-selector
  annotations:
    kubesim.dev/expect-violation: greeter-is-upgraded
    kubesim.dev/expect-cause: each time got 422 Invalid
    kubesim.dev/fixed-twin: ../examples/upgrade.yaml
spec:
  setup:
    - ../manifests/greeting-crd.yaml
    - {manifests: ../manifests/greeter-operator.yaml, namespace: operators}
  controllers:
    - main: dev.kubesim.samples.upgrade.VersionedSelectorOperator
      deployment: operators/greeter-operator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
    - settle: {}
    - replaceController: {args: [v2]}
  eventually:
    - name: greeter-is-upgraded
      count: {kind: Pod, selector: "app=hello,version=v2", exactly: 1}
