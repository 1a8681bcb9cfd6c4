# The fixed twin of ../broken/janitor.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: janitor-fixed
spec:
  controllers:
    - main: dev.kubesim.samples.catalogue.Janitor
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: token, labels: {expired: "true"}}}
    - delete: {target: configmap/token, ignoreNotFound: true}
    - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: token}}
  cluster: {controllers: false}
