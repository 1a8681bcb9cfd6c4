# A delete by name, from a stale cache, hits a newer object of that name.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: janitor
  annotations:
    kubesim.dev/expect-violation: stale-delete
    kubesim.dev/expect-cause: deletes by name
    kubesim.dev/fixed-twin: ../fixed/janitor.yaml
spec:
  controllers:
    - main: dev.kubesim.samples.catalogue.Janitor
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: token, labels: {expired: "true"}}}
    - delete: {target: configmap/token, ignoreNotFound: true}
    - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: token}}
  cluster: {controllers: false}
