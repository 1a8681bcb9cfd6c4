# The operator updates its ConfigMap twice from one cached copy, conflicts with itself and loses the second edit.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: two-edits-self-conflict
  annotations:
    kubesim.dev/expect-violation: last-edit-is-published
    kubesim.dev/expect-cause: was refused with a conflict
    kubesim.dev/fixed-twin: ../examples/two-edits.yaml
spec:
  setup: [../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.site.SelfConflictingOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/blog.yaml
    - settle: {}
    - patch: {target: site/blog, merge: {spec: {title: Preview}}}
    - patch: {target: site/blog, merge: {spec: {title: Published}}}
  eventually:
    - name: last-edit-is-published
      matches: {kind: ConfigMap, metadata: {name: blog}, data: {title: Published}}
