# This one fails, until you fix ShopReconciler.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: banner
spec:
  setup: [k8s/shop-crd.yaml]
  controllers:
    - main: com.example.ShopOperator
  steps:
    - apply: k8s/books.yaml
    - patch: {target: shop/books, merge: {spec: {banner: Sale}}}
  always:
    - name: one-banner
      count: {kind: ConfigMap, selector: shop=books, atMost: 1}
  eventually:
    - matches: {kind: ConfigMap, data: {text: Sale}}
