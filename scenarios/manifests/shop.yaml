apiVersion: example.com/v1
kind: WebApp
metadata:
  name: shop
spec:
  replicas: 5
  image: shop:1
