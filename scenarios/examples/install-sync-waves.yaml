# A sync wave makes Argo CD install the Issuer before its Certificate.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: install-sync-waves
spec:
  setup: [../manifests/certificates/crds.yaml]
  controllers:
    - reconcilers: [dev.kubesim.samples.certificate.CertificateReconciler]
      classpath: [../target/classes, ../target/lib/josdk-5.2.3/*, ../target/lib/common/*]
  steps:
    - settle: {}
    - install: {manifests: ../manifests/certificates/sync-waves.yaml, order: argocd}
  eventually:
    - name: issued
      matches: {kind: Certificate, metadata: {name: front-door}, status: {state: Issued}}
