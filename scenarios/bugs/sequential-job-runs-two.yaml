# After a change of spec, the operator starts a Job while its cache lacks the one that it started before.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: sequential-job-runs-two
  annotations:
    kubesim.dev/expect-violation: one-job-at-a-time
    kubesim.dev/expect-cause: a cache that lacks its own create of Job
    kubesim.dev/fixed-twin: ../examples/sequential-job.yaml
spec:
  setup: [../manifests/sequentialjob-crd.yaml]
  cluster:
    pods:
      - {image: "broken:*", exitCode: 1}
      - {image: "*", runTime: 4s}
  controllers:
    - main: dev.kubesim.samples.sequence.NaiveSequentialJobOperator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply:
        apiVersion: example.com/v1
        kind: SequentialJob
        metadata: {name: nightly}
        spec: {images: ["dump:1", "pack:1", "send:1"]}
    - patch: {target: sequentialjob/nightly, merge: {spec: {images: ["dump:2", "broken:1", "send:1"]}}}
    # A Job cannot finish on a node that is down, and the standard faults can fail one for 10 minutes, twice.
    - expect:
        within: 30m
        matches:
          kind: SequentialJob
          status: {completed: 1, conditions: [{type: Failed, status: "True", reason: JobFailed, observedGeneration: 2}]}
    - patch: {target: sequentialjob/nightly, merge: {spec: {images: []}}}
    - expect:
        within: 30m
        matches:
          kind: SequentialJob
          status: {conditions: [{type: Failed, status: "True", reason: InvalidSpec, observedGeneration: 3}]}
    - patch: {target: sequentialjob/nightly, merge: {spec: {images: ["dump:2"]}}}
    - patch: {target: sequentialjob/nightly, merge: {spec: {images: ["dump:3", "send:1"]}}}
    - expect:
        within: 30m
        matches:
          kind: SequentialJob
          status: {observedGeneration: 5, completed: 2, conditions: [{type: Complete, status: "True"}]}
    - expect: {count: {kind: Job, exactly: 2}}
    - delete: sequentialjob/nightly
  always:
    - name: one-job-at-a-time
      count: {kind: Pod, phase: Running, atMost: 1}
  eventually:
    - count: {kind: Job, exactly: 0}
    - count: {kind: Pod, phase: Succeeded, exactly: 0}
