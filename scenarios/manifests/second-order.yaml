apiVersion: example.com/v1
kind: Order
metadata:
  name: second
spec:
  cents: 450
