# On fabric8 7.7.0, a watch that is closed cleanly after a compaction reconnects for ever from a stale version
# (kubernetes-client issue 7896).
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: reconnects-for-ever
  annotations:
    kubesim.dev/expect-violation: cache-converges
    kubesim.dev/expect-cause: known bug of fabric8 7.7.0 \(kubernetes-client issue 7896
    kubesim.dev/fixed-twin: ../clean/reconnects-for-ever.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.SwallowedConflict
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/fabric8-7.7.0/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
    - settle: {}
    - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
  cluster: {controllers: false}
  faults: [standard]
