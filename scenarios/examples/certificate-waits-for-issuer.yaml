# The operator looks for the Issuer again, so the chart may install it last.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: certificate-waits-for-issuer
spec:
  setup: [../manifests/certificates/crds.yaml]
  controllers:
    - reconcilers: [dev.kubesim.samples.certificate.PatientCertificateReconciler]
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - settle: {}
    - install: {manifests: ../manifests/certificates/plain.yaml, order: helm}
  eventually:
    - name: issued
      matches: {kind: Certificate, metadata: {name: front-door}, status: {state: Issued}}
