# The fixed twin of ../broken/bucket-twice.yaml.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: bucket-twice-fixed
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.bucket.BucketReconciler
      args: [fixed]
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
