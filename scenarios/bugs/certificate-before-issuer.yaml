# Helm installs kinds that it does not know in alphabetical order, whatever the order in the chart.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: certificate-before-issuer
  annotations:
    kubesim.dev/expect-violation: issued
    kubesim.dev/expect-cause: before it existed
    kubesim.dev/fixed-twin: ../examples/certificate-waits-for-issuer.yaml
spec:
  setup: [../manifests/certificates/crds.yaml]
  controllers:
    - reconcilers: [dev.kubesim.samples.certificate.CertificateReconciler]
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - settle: {}
    - install: {manifests: ../manifests/certificates/plain.yaml, order: helm}
  eventually:
    - name: issued
      matches: {kind: Certificate, metadata: {name: front-door}, status: {state: Issued}}
