# After a conflict on its ConfigMap, the operator tries again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: two-edits
spec:
  setup: [../manifests/site-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.site.SiteOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/blog.yaml
    - settle: {}
    - patch: {target: site/blog, merge: {spec: {title: Preview}}}
    - patch: {target: site/blog, merge: {spec: {title: Published}}}
  eventually:
    - name: last-edit-is-published
      matches: {kind: ConfigMap, metadata: {name: blog}, data: {title: Published}}
