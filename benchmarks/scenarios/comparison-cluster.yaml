# As comparison.yaml, with the built-in controllers.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: comparison-cluster
spec:
  faults: []
  setup: [../../scenarios/manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.timed.PodCounter
      classpath:
        - ../../scenarios/target/classes
        - ../../scenarios/target/lib/josdk-5.2.3/*
        - ../../scenarios/target/lib/common/*
  steps:
    - apply: ../../scenarios/manifests/shop.yaml
    - expect: {count: {kind: Pod, exactly: 5}, within: 1m}
    - scale: {target: webapp/shop, replicas: 2}
    - expect: {count: {kind: Pod, exactly: 2}, within: 1m}
    - restart: {}
    - scale: {target: webapp/shop, replicas: 4}
  eventually:
    - count: {kind: Pod, exactly: 4}
