# The fixed twin of ../broken/mutated-cache.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: mutated-cache-fixed
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.MutatedCache
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - settle: {}
    - patch: {target: site/blog, merge: {spec: {title: Published}}}
  cluster: {controllers: false}
