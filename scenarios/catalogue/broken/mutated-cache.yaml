# The cached object itself is edited, so the retry after a failed write finds nothing to do.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: mutated-cache
  annotations:
    kubesim.dev/expect-violation: end-state
    kubesim.dev/expect-cause: never sent that write again
    kubesim.dev/fixed-twin: ../fixed/mutated-cache.yaml
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.MutatedCache
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - settle: {}
    - patch: {target: site/blog, merge: {spec: {title: Published}}}
  cluster: {controllers: false}
