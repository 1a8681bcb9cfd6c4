# This one holds, and is advised that it calls the storage service on every resync.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: bucket-on-resync-advised
spec:
  setup: [../../manifests/greeting-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.bucket.BucketReconciler
      args: [chatty]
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
