apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  replicas: 3
  serviceName: shop
  selector:
    matchLabels: {app: shop}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - {name: web, image: "shop:1"}
