# An update without a resourceVersion undoes the user's latest edit.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: blind-overwrite
  annotations:
    kubesim.dev/expect-violation: edit-survives
    kubesim.dev/expect-cause: undid that change to spec.title
    kubesim.dev/fixed-twin: ../fixed/blind-overwrite.yaml
spec:
  setup: [../../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.catalogue.BlindOverwrite
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/blog.yaml
    - patch: {target: site/blog, merge: {spec: {title: Second}}}
    - patch: {target: site/blog, merge: {spec: {title: Third}}}
  cluster: {controllers: false}
  eventually:
    - name: edit-survives
      matches: {kind: Site, metadata: {name: blog}, spec: {title: Third}}
