# A mutating webhook adds an argument at every write, though it has added it before.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: webhook-appends-twice
  annotations:
    kubesim.dev/expect-violation: tracing-is-on-once
    kubesim.dev/expect-cause: again, in a write that had changed nothing
    kubesim.dev/fixed-twin: ../examples/webhook.yaml
spec:
  setup:
    - ../manifests/greeting-crd.yaml
    - {manifests: ../manifests/greeter-with-certificate.yaml, namespace: operators}
    - ../manifests/tracing-webhook.yaml
  controllers:
    - main: dev.kubesim.samples.webhook.AppendingWebhookOperator
      deployment: operators/greeter-operator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
  eventually:
    - name: tracing-is-on-once
      cel: >-
        deployments.exists(d, d.metadata.name == 'hello' && d.spec.template.spec.containers[0].args == ['--tracing'])
