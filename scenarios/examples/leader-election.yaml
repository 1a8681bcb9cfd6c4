# Two replicas of the Pod-counting operator share a Lease, through crashes and failovers.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: leader-election
spec:
  setup: [../manifests/webapp-crd.yaml]
  controllers:
    - main: dev.kubesim.samples.webapp.WebAppOperator
      replicas: 2
      env: {LEASE_NAME: webapp-operator}
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/shop.yaml
    - scale: {target: webapp/shop, replicas: 2}
    - wait: 30s
    - restart: {}
    - scale: {target: webapp/shop, replicas: 4}
  faults: [watchDelay, conflict, crash, failover]
  always:
    - name: at-most-five-pods
      count: {kind: Pod, selector: app=shop, atMost: 5}
  eventually:
    - count: {kind: Pod, selector: app=shop, exactly: 4}
    - matches: {kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 4}}
