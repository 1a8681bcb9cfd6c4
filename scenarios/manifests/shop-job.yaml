apiVersion: batch/v1
kind: Job
metadata:
  name: shop
spec:
  completions: 8
  parallelism: 3
  backoffLimit: 20
  template:
    metadata:
      labels: {app: shop}
    spec:
      restartPolicy: Never
      containers:
        - {name: web, image: "shop:1"}
