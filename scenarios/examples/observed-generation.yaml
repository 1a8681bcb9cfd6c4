# On Java Operator SDK 5.2.3, every spec edit is reconciled.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: observed-generation
spec:
  setup: [../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.greeting.GreetingOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - patch: {target: greeting/hello, merge: {spec: {who: operator}}}
  eventually:
    - name: last-edit-is-observed
      matches: {kind: Greeting, metadata: {name: hello}, status: {observedGeneration: 3, message: "Hello, operator"}}
