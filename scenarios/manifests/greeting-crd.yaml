apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greetings.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Greeting, singular: greeting, plural: greetings}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            # The name is used as a label.
            metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
            spec:
              type: object
              required: [who]
              properties:
                who: {type: string}
            status:
              type: object
              properties:
                observedGeneration: {type: integer}
                message: {type: string}
