apiVersion: v1
kind: ReplicationController
metadata:
  name: shop
spec:
  replicas: 4
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
        - {name: web, image: "shop:1"}
