apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: scale
spec:
  setup: [../../../k8s/shop-crd.yaml]
  controllers:
    - main: com.example.ShopOperator
  steps:
    - apply: ../../../k8s/books.yaml
    - scale: {target: shop/books, replicas: 1}
  eventually:
    - count: {kind: Pod, exactly: 1}
  budgets:
    writes: 30
