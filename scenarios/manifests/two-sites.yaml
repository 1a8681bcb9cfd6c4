apiVersion: example.com/v1
kind: Site
metadata:
  name: blog
spec:
  title: Blog
---
apiVersion: example.com/v1
kind: Site
metadata:
  name: shop
spec:
  title: Shop
