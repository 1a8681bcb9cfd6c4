# It is cut short after making a bucket, and then takes an error of the service for "no such bucket".
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: error-means-absent
  annotations:
    kubesim.dev/expect-violation: one-bucket
    kubesim.dev/fixed-twin: ../fixed/error-means-absent.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.deep.ErrorMeansAbsent
      args: [broken]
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
