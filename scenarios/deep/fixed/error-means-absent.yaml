# An error of the service fails the reconcile, which is then tried again.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: error-means-absent-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.ErrorMeansAbsent
      args: [fixed]
      classpath: [../../target/classes, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
  faults: [standard]
  fakes:
    - name: buckets
      type: dev.kubesim.samples.bucket.BucketApi
      class: dev.kubesim.samples.bucket.FakeBuckets
      replaces: ["dev.kubesim.samples.bucket.BucketApi#connect"]
  always:
    - name: one-bucket
      cel: "size(calls.filter(c, c.method == 'create')) <= 1"
