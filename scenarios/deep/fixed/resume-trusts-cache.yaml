# It asks the API server for the incident.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: resume-trusts-cache-fixed
spec:
  setup: [../../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.ResumeTrustsCache
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/shop.yaml
    - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
    - patch: {target: webapp/shop, merge: {spec: {replicas: 3}}}
  cluster: {controllers: false}
  always:
    - name: one-incident
      cel: "size(configmaps.filter(c, c.metadata.name.startsWith('incident-'))) <= 1"
