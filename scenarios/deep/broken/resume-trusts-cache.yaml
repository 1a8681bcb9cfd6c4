# After a crash it files an incident, and then looks for it in a cache, which a late watch has kept empty.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: resume-trusts-cache
  annotations:
    kubesim.dev/expect-violation: one-incident
    kubesim.dev/fixed-twin: ../fixed/resume-trusts-cache.yaml
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.ResumeTrustsCache
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  always:
    - name: one-incident
      cel: "size(configmaps.filter(c, c.metadata.name.startsWith('incident-'))) <= 1"
