apiVersion: example.com/v1
kind: Order
metadata:
  name: first
spec:
  cents: 1200
