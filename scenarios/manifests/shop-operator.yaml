apiVersion: v1
kind: ServiceAccount
metadata:
  name: shop-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop-operator
rules:
  - {apiGroups: [example.com], resources: [webapps, webapps/status], verbs: ["*"]}
  - {apiGroups: [""], resources: [pods], verbs: [list, watch, create, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop-operator}
subjects: [{kind: ServiceAccount, name: shop-operator}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-operator
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: shop-operator}
  template:
    metadata:
      labels: {app: shop-operator}
    spec:
      serviceAccountName: shop-operator
      containers:
        - {name: operator, image: "shop-operator:1"}
