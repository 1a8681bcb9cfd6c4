apiVersion: v1
kind: ServiceAccount
metadata: {name: greeter}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: greeter}
rules:
  - {apiGroups: [example.com], resources: [greetings], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [configmaps], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: greeter}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: greeter}
subjects: [{kind: ServiceAccount, name: greeter, namespace: default}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: greeter}
data:
  application.properties: server.port=9090
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: greeter}
spec:
  selector: {matchLabels: {app: greeter}}
  template:
    metadata: {labels: {app: greeter}}
    spec:
      serviceAccountName: greeter
      containers:
        - name: operator
          image: registry.example.test/greeter:1
          workingDir: /app
          securityContext: {readOnlyRootFilesystem: true}
          volumeMounts:
            - {name: settings, mountPath: /app/config}
            - {name: scratch, mountPath: /tmp}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: 9090}}
          livenessProbe: {httpGet: {path: /cards/count, port: 9090}}
      volumes:
        - {name: settings, configMap: {name: greeter}}
        - {name: scratch, emptyDir: {}}
