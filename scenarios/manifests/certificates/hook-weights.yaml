apiVersion: example.com/v1
kind: Issuer
metadata:
  name: house
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-weight: "1"
spec:
  authority: House CA
---
apiVersion: example.com/v1
kind: Certificate
metadata:
  name: front-door
  annotations:
    helm.sh/hook: post-install
    helm.sh/hook-weight: "2"
spec:
  issuer: house
