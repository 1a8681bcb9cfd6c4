apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: tracing
  annotations:
    cert-manager.io/inject-ca-from: operators/webhook
webhooks:
  - name: tracing.example.com
    clientConfig:
      service: {namespace: operators, name: webhook, path: /mutate}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments]}
    namespaceSelector:
      matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [operators]}]
    admissionReviewVersions: [v1]
    sideEffects: None
