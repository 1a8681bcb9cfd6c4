# Java Operator SDK 5.3.2 misses a spec edit made just before a status patch (java-operator-sdk issue 3398).
# The same class holds on 5.2.3, in ../examples/observed-generation.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: observed-generation-lost-edit
  annotations:
    kubesim.dev/expect-violation: last-edit-is-observed
    kubesim.dev/expect-cause: known bug of Java Operator SDK 5.3.2 \(java-operator-sdk issue 3398
    kubesim.dev/fixed-twin: ../examples/observed-generation.yaml
spec:
  setup: [../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.greeting.GreetingOperator
      classpath: [../target/classes, ../target/lib/josdk-5.3.2/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
    - patch: {target: greeting/hello, merge: {spec: {who: operator}}}
  eventually:
    - name: last-edit-is-observed
      matches: {kind: Greeting, metadata: {name: hello}, status: {observedGeneration: 3, message: "Hello, operator"}}
