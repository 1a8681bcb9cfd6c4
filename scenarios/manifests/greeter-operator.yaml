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
  - {apiGroups: [apps], resources: [deployments], verbs: [create, patch]}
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
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: greeter-operator}
  template:
    metadata:
      labels: {app: greeter-operator}
    spec:
      serviceAccountName: greeter-operator
      containers:
        - {name: operator, image: "greeter-operator:1", args: [v1]}
