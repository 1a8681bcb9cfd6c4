apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: orders.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Order, singular: order, plural: orders}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            # The name is used as a label.
            metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
            spec:
              type: object
              required: [cents]
              properties:
                cents: {type: integer}
