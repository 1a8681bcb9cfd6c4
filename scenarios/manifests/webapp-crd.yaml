apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: webapps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: WebApp, singular: webapp, plural: webapps}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            # The name is used as a label.
            metadata: {type: object, properties: {name: {type: string, maxLength: 63}}}
            spec:
              type: object
              required: [replicas, image]
              properties:
                replicas: {type: integer, minimum: 0}
                image: {type: string}
            status:
              type: object
              properties:
                replicas: {type: integer}
                readyReplicas: {type: integer}
