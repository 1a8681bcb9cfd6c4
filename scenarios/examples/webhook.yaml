# The operator serves a mutating webhook, which its own writes pass through.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: webhook
spec:
  setup:
    - ../manifests/greeting-crd.yaml
    - {manifests: ../manifests/greeter-with-certificate.yaml, namespace: operators}
    - ../manifests/tracing-webhook.yaml
  controllers:
    - main: dev.kubesim.samples.webhook.WebhookOperator
      deployment: operators/greeter-operator
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - apply: ../manifests/hello.yaml
  eventually:
    - name: tracing-is-on-once
      cel: >-
        deployments.exists(d, d.metadata.name == 'hello' && d.spec.template.spec.containers[0].args == ['--tracing'])
