# observedGeneration counts reconciles, so a restart takes it past the generation.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: counted-generation
  annotations:
    kubesim.dev/expect-violation: observed-generation
    kubesim.dev/expect-cause: ahead
    kubesim.dev/fixed-twin: ../fixed/counted-generation.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.CountedGeneration
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
