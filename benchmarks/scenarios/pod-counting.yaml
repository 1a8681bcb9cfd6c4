# The Pod-counting operator against the API server alone, under the default faults.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: pod-counting
spec:
  cluster: {controllers: false}
  setup: [../../scenarios/manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      classpath:
        - ../../scenarios/target/classes
        - ../../scenarios/target/lib/josdk-5.2.3/*
        - ../../scenarios/target/lib/common/*
  steps:
    - apply: ../../scenarios/manifests/shop.yaml
    - scale: {target: webapp/shop, replicas: 2}
    - restart: {}
    - scale: {target: webapp/shop, replicas: 4}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 4}
