# With the priority queue, an edit overtakes a resync of 2,000 objects and is done in seconds.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: resync-priority-queue
spec:
  setup: [../manifests/greeting-crd.yaml]
  controllers:
    - kit: dev.kubesim.kitsamples.SlowGreeter
      args: [priority]
      classpath: [../target/classes]
  faults: [watchDelay]
  steps:
    - create:
        manifests: {apiVersion: example.com/v1, kind: Greeting, metadata: {name: hello}, spec: {who: ""}}
        copies: 2000
    - wait: 10m           # a resync has just begun
    - patch: {target: greeting/hello-999, merge: {spec: {who: you}}}
    - expect:
        name: prompt
        within: 3m        # time for several faults in a row; the resync takes 400 s
        matches: {kind: Greeting, metadata: {name: hello-999}, status: {message: "Hello, you"}}
