apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: parcels.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Parcel, plural: parcels}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [least, most, code, routes]
              x-kubernetes-validations: [{rule: self.least <= self.most}]
              properties:
                least: {type: integer, minimum: 10, exclusiveMinimum: true, maximum: 15}
                most: {type: integer, minimum: 11, maximum: 15}
                code: {type: string, pattern: '^[A-Z]{2}-\d+$'}
                weight: {type: number, minimum: 0.5, maximum: 1}
                sent: {type: string, format: date-time}
                routes:
                  type: array
                  minItems: 1
                  x-kubernetes-list-type: set
                  items: {type: string, enum: [air, sea]}
                tags: {type: object, additionalProperties: {type: string, minLength: 6}}
