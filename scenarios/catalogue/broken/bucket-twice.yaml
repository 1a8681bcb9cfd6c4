# A crash between creating a bucket and recording it creates a second.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: bucket-twice
  annotations:
    kubesim.dev/expect-violation: one-bucket
    kubesim.dev/expect-cause: had already taken effect
    kubesim.dev/fixed-twin: ../fixed/bucket-twice.yaml
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.bucket.BucketReconciler
      args: [broken]
      classpath: [../../target/classes, ../../target/lib/josdk-5.2.3/*, ../../target/lib/common/*]
  steps:
    - apply: ../../manifests/hello.yaml
  cluster: {controllers: false}
  fakes:
    - name: buckets
      type: dev.kubesim.samples.bucket.BucketApi
      class: dev.kubesim.samples.bucket.FakeBuckets
      replaces: ["dev.kubesim.samples.bucket.BucketApi#connect"]
  always:
    - name: one-bucket
      cel: "size(calls.filter(c, c.method == 'create')) <= 1"
