# Hook weights make Helm install the Issuer before its Certificate.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: install-hook-weights
spec:
  setup: [../manifests/certificates/crds.yaml]
  controllers:
    - reconcilers: [dev.kubesim.samples.certificate.CertificateReconciler]
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - settle: {}
    - install: {manifests: ../manifests/certificates/hook-weights.yaml, order: helm}
  eventually:
    - name: issued
      matches: {kind: Certificate, metadata: {name: front-door}, status: {state: Issued}}
