apiVersion: example.com/v1
kind: Issuer
metadata:
  name: house
spec:
  authority: House CA
---
apiVersion: example.com/v1
kind: Certificate
metadata:
  name: front-door
spec:
  issuer: house
