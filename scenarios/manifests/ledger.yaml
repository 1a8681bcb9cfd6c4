apiVersion: v1
kind: ConfigMap
metadata:
  name: ledger
data:
  value: shop:1
  balance: "100"
