# The fixed twin of ../broken/blind-overwrite.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: blind-overwrite-fixed
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.BlindOverwrite
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - patch: {target: site/blog, merge: {spec: {title: Second}}}
    - patch: {target: site/blog, merge: {spec: {title: Third}}}
  cluster: {controllers: false}
  eventually:
    - name: edit-survives
      matches: {kind: Site, metadata: {name: blog}, spec: {title: Third}}
