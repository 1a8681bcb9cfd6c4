# A Service ends with one slice and an Endpoints object, which list its Pod on its latest port.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: endpoints
spec:
  controllers:
    - {builtin: endpointslice, replicas: 2}
    - builtin: endpoint
  steps:
    - apply: &service
        apiVersion: v1
        kind: Service
        metadata: {name: shop}
        spec: {selector: {app: shop}, ports: [{port: 80}]}
    - generate:
        count: [3, 8]
        values:
          name: {oneOf: [a, b]}
          port: {oneOf: [80, 81]}
        steps:
          - apply:
              apiVersion: v1
              kind: Pod
              metadata: {name: $(name), labels: {app: shop}}
              spec: &spec {containers: [{name: web, image: "shop:1"}]}
          - delete: {target: pod/$(name), ignoreNotFound: true}
          - apply: {apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: shop}, ports: [{port: $(port)}]}}
          - delete: {target: service/shop, ignoreNotFound: true}
          - delete: {target: endpoints/shop, ignoreNotFound: true}
    - apply: *service
    - delete: {target: pod/b, ignoreNotFound: true}
    - apply: {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: shop}}, spec: *spec}
  eventually:
    - count: {kind: EndpointSlice, exactly: 1}
    - matches: {kind: EndpointSlice, ports: [{port: 80}], endpoints: [{targetRef: {name: a}, conditions: {ready: true}}]}
    - matches: {kind: Endpoints, subsets: [{ports: [{port: 80}], addresses: [{targetRef: {name: a}}]}]}
