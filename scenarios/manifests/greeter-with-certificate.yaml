apiVersion: v1
kind: ServiceAccount
metadata:
  name: greeter-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: greeter-operator
rules:
  - {apiGroups: [example.com], resources: [greetings], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: greeter-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: greeter-operator}
subjects: [{kind: ServiceAccount, namespace: operators, name: greeter-operator}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: greeter-operator
spec:
  selector:
    matchLabels: {app: greeter-operator}
  template:
    metadata:
      labels: {app: greeter-operator}
    spec:
      serviceAccountName: greeter-operator
      containers:
        - name: operator
          image: greeter-operator:1
          env:
            - {name: KEYSTORE_PASSWORD, valueFrom: {secretKeyRef: {name: keystore, key: password}}}
          ports: [{name: https, containerPort: 8443}]
          readinessProbe: {tcpSocket: {port: https}, periodSeconds: 2}
          volumeMounts: [{name: certificate, mountPath: /etc/webhook, readOnly: true}]
      volumes: [{name: certificate, secret: {secretName: webhook-certificate}}]
---
apiVersion: v1
kind: Service
metadata:
  name: webhook
spec:
  selector: {app: greeter-operator}
  ports: [{port: 443, targetPort: https}]
---
apiVersion: v1
kind: Secret
metadata:
  name: keystore
stringData: {password: not-a-secret}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: self-signed
spec: {selfSigned: {}}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: webhook
spec:
  secretName: webhook-certificate
  dnsNames: [webhook.operators.svc]
  issuerRef: {name: self-signed}
  privateKey: {algorithm: ECDSA}
  keystores:
    pkcs12: {create: true, passwordSecretRef: {name: keystore, key: password}}
