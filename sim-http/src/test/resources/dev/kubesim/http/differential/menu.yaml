# What random requests are made of. A key that ends in "~" is there half of the time, and one that ends in "!" seldom:
# those mostly hold mistakes. {$one: [...]} is one of the values, and {$some: [...]} some of them, in any order.
shared:
  metadata: &metadata
    labels~: {tier~: {$one: [web, db]}, team~: {$one: [a, b]}, bad key!: x}
    annotations~: {note~: {$one: [p, q]}, example.com/owner~: me}
    finalizers~: {$some: [example.com/one, example.com/two]}
    ownerReferences!:
      $some:
      - {apiVersion: v1, kind: ConfigMap, name: x, uid: "1", controller~: true}
      - {apiVersion: v1, kind: ConfigMap, name: z, uid: "2", controller~: {$one: [true, false]}}
  container: &container
    name: app
    image: {$one: ["app:1", "app:2", app]}
    args~: {$some: [a, b, c]}
    env~: {$some: [{name: A, value~: {$one: ["1", "2"]}}, {name: B, value: b}, {name: C, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}
    ports~: {$some: [{containerPort: 80, name~: http}, {containerPort: 53, protocol: {$one: [UDP, TCP]}}]}
    resources~:
      limits~: {cpu~: {$one: ["1", 1000m, 0.5, "1.5"]}, memory~: {$one: [1Gi, 1024Mi, 1.5Gi, 1e9]}}
      requests!: {cpu: {$one: [100m, "2", "0.0001"]}}
    readinessProbe!: {$one: [{httpGet: {port: 80}}, {tcpSocket: {port: http}, periodSeconds: 5}, {}]}
    volumeMounts!: [{name: data, mountPath: /data}]
  pod: &pod
    containers: {$one: [[*container], [*container, {name: side, image: "side:1"}], [{name: side, image: "side:2"}, *container]]}
    nodeSelector!: {disk: {$one: [ssd, hdd]}}
    serviceAccountName!: robot
    volumes!: {$some: [{name: data, emptyDir~: {}}, {name: conf, configMap: {name: c}}]}
    tolerations!: [{key: k, operator: Exists}]
  workload: &workload
    selector: {matchLabels: {app: a, tier!: web}}
    template: {metadata: {labels: {app: a, extra~: x}, annotations!: {at: now}}, spec: *pod}
    minReadySeconds!: {$one: [0, 5, -1]}
  conditions: &conditions
    $some: [{type: Ready, status: {$one: ["True", "False"]}, reason~: Because}, {type: Synced, status: "True"}]
  replicated: &replicated {replicas: {$one: [3, 4]}, readyReplicas~: {$one: [0, 2]}, observedGeneration~: 1, conditions~: *conditions}
  widget: &widget
    size~: {$one: [1, 2, 3]}
    colour~: {$one: [red, blue]}
    ratio!: {$one: [0.5, 2, 11, x]}
    unknown!: 1
    note!: {$one: [null, text]}
    parts~: {$some: [{name: a, weight~: {$one: [1, 2]}}, {name: b, weight~: 3, spare~: true}, {name: c}]}
    tags~: {$some: [p, q, r]}
    steps~: {$some: [one, two]}
    settings~: {k~: {$one: [v, w]}, l~: v}
    whole~: {p~: 1, q~: 2}
    inner~: {depth~: {$one: [1, 2]}, label~: x}
    free~: {a~: {$one: [1, text, {b: 1}, {c: [1]}]}, d~: {e~: 1}}
  custom: &custom {replicas~: {$one: [1, 2]}, phase~: {$one: [Up, Down]}, conditions~: *conditions}

kinds:
- path: /api/v1/namespaces/%s/configmaps
  object: {apiVersion: v1, kind: ConfigMap, metadata: *metadata, data~: {a~: {$one: ["1", "2"]}, b~: {$one: [x, z]}, c~: ""}, binaryData!: {a!: AA==, z: AQ==}}
- path: /api/v1/namespaces/%s/secrets
  object: {apiVersion: v1, kind: Secret, metadata: *metadata, data~: {a~: {$one: [AA==, AQ==]}}, stringData~: {a~: text, b~: more}, type!: example.com/mine}
- path: /api/v1/namespaces/%s/secrets
  object: {apiVersion: v1, kind: Secret, metadata: *metadata, data: {a~: AA==, b!: AQ==}, immutable~: {$one: [true, false]}}
- path: /api/v1/namespaces/%s/services
  allocates: true
  object:
    apiVersion: v1
    kind: Service
    metadata: *metadata
    spec:
      type~: {$one: [ClusterIP, NodePort, LoadBalancer]}
      selector~: {app: {$one: [a, b]}}
      clusterIP!: None
      sessionAffinity!: ClientIP
      externalTrafficPolicy!: Local
      ports: {$one: [[{name: http, port: 80, targetPort~: {$one: [8080, web]}}], [{name: dns, port: 53, protocol: UDP}, {name: http, port: 80}]]}
- path: /api/v1/namespaces/%s/pods
  object: {apiVersion: v1, kind: Pod, metadata: *metadata, spec: {containers: [{name: app, image: {$one: ["app:1", "app:2"]}, args!: [a]}], activeDeadlineSeconds!: {$one: [5, 9]}, nodeName!: node}}
  status: {phase~: {$one: [Running, Succeeded]}, podIP~: {$one: [10.0.0.1, 10.0.0.2]}, conditions~: *conditions}
- path: /apis/apps/v1/namespaces/%s/deployments
  scales: true
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: *metadata
    spec: {<<: *workload, replicas~: {$one: [0, 1, 3]}, strategy!: {$one: [{type: Recreate}, {rollingUpdate: {maxSurge: {$one: [0, 1, 50%]}, maxUnavailable~: 0}}]}}
  status: *replicated
- path: /apis/apps/v1/namespaces/%s/statefulsets
  scales: true
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: *metadata
    spec:
      <<: *workload
      replicas~: {$one: [1, 2]}
      serviceName: s
      updateStrategy!: {type: {$one: [OnDelete, RollingUpdate]}}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  status: *replicated
- path: /apis/apps/v1/namespaces/%s/daemonsets
  object: {apiVersion: apps/v1, kind: DaemonSet, metadata: *metadata, spec: *workload}
- path: /apis/batch/v1/namespaces/%s/jobs
  object:
    apiVersion: batch/v1
    kind: Job
    metadata: *metadata
    spec: {parallelism~: {$one: [1, 2]}, completions: 2, suspend~: {$one: [true, false]}, template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: app, image: "app:1", args!: [a]}]}}}
- path: /apis/networking.k8s.io/v1/namespaces/%s/networkpolicies
  object:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: *metadata
    spec: {podSelector: {matchLabels~: {app~: a}}, ingress~: {$some: [{ports~: [{port: 80}]}]}, policyTypes!: {$some: [Ingress, Egress]}}
- path: /apis/coordination.k8s.io/v1/namespaces/%s/leases
  object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: *metadata, spec: {holderIdentity~: {$one: [a, b, ""]}, leaseDurationSeconds~: 15, leaseTransitions!: {$one: [0, -1]}}}
- path: /apis/differential.example.com/v1/namespaces/%s/widgets
  scales: true
  object: {apiVersion: differential.example.com/v1, kind: Widget, metadata: *metadata, spec: *widget, status!: *custom}
  status: *custom
- path: /apis/differential.example.com/v1/namespaces/%s/widgets
  object: {apiVersion: differential.example.com/v1, kind: Widget, metadata: {}, spec: *widget}
  status: *custom

definition:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.differential.example.com}
  spec:
    group: differential.example.com
    scope: Namespaced
    names: {plural: widgets, kind: Widget}
    versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.replicas}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{rule: "!has(self.size) || self.size < 3 || self.colour == 'red'"}]
              properties:
                size: {type: integer, minimum: 0}
                colour: {type: string, enum: [red, blue], default: red}
                ratio: {type: number, maximum: 10}
                note: {type: string, nullable: true}
                parts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, weight: {type: integer, default: 1}, spare: {type: boolean}}}
                tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                steps: {type: array, items: {type: string}}
                settings: {type: object, additionalProperties: {type: string}}
                whole: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: integer}}
                inner: {type: object, properties: {depth: {type: integer}, label: {type: string}}}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items: {type: object, required: [type], properties: {type: {type: string}, status: {type: string}, reason: {type: string}}}
