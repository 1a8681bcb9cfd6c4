# Valid objects, some with a valid status, for refusals.txt to spoil.
Pod:
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      labels: {a: b}
      annotations: {controller.kubernetes.io/pod-deletion-cost: '5'}
      finalizers: [a.b/c]
      ownerReferences: [{apiVersion: v1, kind: X, name: x, uid: u, controller: true}]
    spec:
      serviceAccountName: sa
      hostname: h
      subdomain: s
      schedulerName: x
      terminationGracePeriodSeconds: 5
      activeDeadlineSeconds: 5
      restartPolicy: Never
      dnsPolicy: None
      preemptionPolicy: PreemptLowerPriority
      os: {name: linux}
      shareProcessNamespace: true
      hostPID: false
      hostUsers: true
      dnsConfig: {nameservers: [1.1.1.1], searches: [a.b], options: [{name: ndots, value: '1'}]}
      hostAliases: [{ip: 1.1.1.1, hostnames: [a]}]
      imagePullSecrets: [{name: a}]
      readinessGates: [{conditionType: a/b}]
      schedulingGates: [{name: a}]
      nodeSelector: {a: b}
      resourceClaims: [{name: rc, resourceClaimName: x}]
      tolerations: [{key: k, operator: Equal, value: v, effect: NoExecute, tolerationSeconds: 5}]
      securityContext:
        runAsUser: 1
        runAsGroup: 1
        fsGroup: 1
        supplementalGroups: [1]
        fsGroupChangePolicy: Always
        supplementalGroupsPolicy: Merge
        seLinuxChangePolicy: Recursive
        sysctls: [{name: a.b, value: '1'}]
        seccompProfile: {type: Localhost, localhostProfile: a}
        appArmorProfile: {type: RuntimeDefault}
      initContainers:
        - {name: i, image: i, restartPolicy: Always, startupProbe: {grpc: {port: 1}, terminationGracePeriodSeconds: 5}}
      containers: [{name: c, image: i, resources: {claims: [{name: rc}]}}]
Pod2:
  object:
    apiVersion: v1
    kind: Pod
    spec:
      containers: [{name: c, image: i}]
      topologySpreadConstraints:
        -
          maxSkew: 1
          minDomains: 1
          topologyKey: z
          whenUnsatisfiable: DoNotSchedule
          nodeAffinityPolicy: Honor
          nodeTaintsPolicy: Honor
          labelSelector: {matchLabels: {a: b}}
          matchLabelKeys: [c]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              -
                matchExpressions: [{key: a, operator: In, values: [b]}, {key: a, operator: Gt, values: ['1']}]
                matchFields: [{key: metadata.name, operator: In, values: [a]}]
          preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 1, preference: {matchExpressions: [{key: a, operator: Exists}]}}
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            -
              topologyKey: z
              namespaces: [a]
              namespaceSelector: {matchLabels: {a: b}}
              labelSelector: {matchExpressions: [{key: a, operator: In, values: [b]}]}
          preferredDuringSchedulingIgnoredDuringExecution:
            -
              weight: 1
              podAffinityTerm:
                topologyKey: z
                labelSelector: {matchLabels: {a: b}}
                matchLabelKeys: [c]
                mismatchLabelKeys: [d]
Pod3:
  object:
    apiVersion: v1
    kind: Pod
    spec:
      volumes: [{name: v, emptyDir: {}}, {name: b, persistentVolumeClaim: {claimName: c}}]
      containers:
        -
          name: c
          image: i
          imagePullPolicy: Never
          terminationMessagePolicy: File
          ports: [{name: p, containerPort: 1, hostPort: 2, protocol: UDP, hostIP: 1.1.1.1}]
          env:
            - {name: A, value: a}
            - {name: B, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
            - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
            - {name: D, valueFrom: {secretKeyRef: {name: s, key: k}}}
          envFrom: [{prefix: P, configMapRef: {name: c}}]
          resources: {limits: {cpu: '1', a.b/c: '1'}, requests: {cpu: '1', memory: 1Gi}}
          resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
          volumeMounts:
            - {name: v, mountPath: /a, subPath: a, mountPropagation: None, readOnly: true, recursiveReadOnly: Enabled}
            - {name: v, mountPath: /b, subPathExpr: a}
          volumeDevices: [{name: b, devicePath: /d}]
          livenessProbe:
            httpGet: {path: /, port: 80, scheme: HTTP, httpHeaders: [{name: a, value: b}]}
            periodSeconds: 1
            successThreshold: 1
          readinessProbe: {tcpSocket: {port: p}}
          lifecycle: {postStart: {exec: {command: [a]}}, preStop: {sleep: {seconds: 1}}}
          securityContext:
            privileged: false
            runAsUser: 1
            procMount: Default
            allowPrivilegeEscalation: false
            capabilities: {add: [NET_ADMIN]}
            seccompProfile: {type: RuntimeDefault}
Pod4:
  object:
    apiVersion: v1
    kind: Pod
    spec:
      serviceAccountName: sa
      containers: [{name: c, image: i}]
      volumes:
        - {name: a, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
        - {name: b, hostPath: {path: /a, type: Directory}}
        - {name: c, secret: {secretName: s, defaultMode: 256, items: [{key: k, path: p, mode: 256}]}}
        - {name: d, nfs: {server: s, path: /a}}
        -
          name: e
          downwardAPI:
            items:
              - {path: a, fieldRef: {fieldPath: metadata.labels}}
              - {path: b, resourceFieldRef: {containerName: c, resource: limits.cpu}}
        -
          name: f
          projected:
            sources:
              - {configMap: {name: c, items: [{key: k, path: p}]}}
              - {secret: {name: s}}
              - {serviceAccountToken: {path: t, expirationSeconds: 700}}
              - {downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}}]}}
        - {name: g, csi: {driver: a.b}}
        -
          name: h
          ephemeral:
            volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
Pod5:
  object:
    apiVersion: v1
    kind: Pod
    spec:
      schedulingGates: [{name: a}]
      nodeSelector: {a: b}
      activeDeadlineSeconds: 5
      terminationGracePeriodSeconds: 5
      tolerations: [{key: k, value: v, effect: NoExecute, tolerationSeconds: 5}]
      containers: [{name: c, image: i, resources: {requests: {cpu: '1'}}}]
  status:
    phase: Running
    podIP: 10.0.0.1
    hostIP: 10.0.0.2
    hostIPs: [{ip: 10.0.0.2}]
    nominatedNodeName: n1
    observedGeneration: 1
    conditions: [{type: a/b, status: 'True', observedGeneration: 1}]
    containerStatuses: [{name: c, ready: true, restartCount: 1, image: i, imageID: i}]
Deployment:
  object:
    apiVersion: apps/v1
    kind: Deployment
    spec:
      replicas: 1
      minReadySeconds: 1
      revisionHistoryLimit: 1
      progressDeadlineSeconds: 5
      strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 10%}}
      selector: {matchLabels: {a: b}}
      template:
        metadata: {labels: {a: b}, annotations: {a: b}}
        spec: {restartPolicy: Always, containers: [{name: c, image: i}]}
  status:
    replicas: 2
    updatedReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    unavailableReplicas: 1
    collisionCount: 1
    observedGeneration: 1
    terminatingReplicas: 1
ReplicaSet:
  object:
    apiVersion: apps/v1
    kind: ReplicaSet
    spec:
      replicas: 1
      minReadySeconds: 1
      selector: {matchExpressions: [{key: a, operator: In, values: [b]}]}
      template:
        metadata: {labels: {a: b}, annotations: {a: b}}
        spec: {restartPolicy: Always, containers: [{name: c, image: i}]}
  status: {replicas: 2, fullyLabeledReplicas: 1, readyReplicas: 1, availableReplicas: 1, terminatingReplicas: 1}
ReplicationController:
  object:
    apiVersion: v1
    kind: ReplicationController
    spec:
      replicas: 1
      minReadySeconds: 1
      selector: {a: b}
      template:
        metadata: {labels: {a: b}, annotations: {a: b}}
        spec: {restartPolicy: Always, containers: [{name: c, image: i}]}
DaemonSet:
  object:
    apiVersion: apps/v1
    kind: DaemonSet
    spec:
      minReadySeconds: 1
      revisionHistoryLimit: 1
      updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 10%}}
      selector: {matchLabels: {a: b}}
      template:
        metadata: {labels: {a: b}, annotations: {a: b}}
        spec: {restartPolicy: Always, containers: [{name: c, image: i}]}
  status: {currentNumberScheduled: 1, numberReady: 1, collisionCount: 1}
StatefulSet:
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    spec:
      replicas: 1
      serviceName: s
      podManagementPolicy: Parallel
      minReadySeconds: 1
      revisionHistoryLimit: 1
      ordinals: {start: 1}
      persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
      updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1, maxUnavailable: 1}}
      selector: {matchLabels: {a: b}}
      template:
        metadata: {labels: {a: b}, annotations: {a: b}}
        spec: {restartPolicy: Always, containers: [{name: c, image: i}]}
      volumeClaimTemplates:
        - {metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  status:
    replicas: 2
    currentReplicas: 1
    updatedReplicas: 1
    readyReplicas: 1
    availableReplicas: 1
    collisionCount: 1
Job:
  object:
    apiVersion: batch/v1
    kind: Job
    spec:
      parallelism: 2
      completions: 2
      completionMode: Indexed
      backoffLimit: 1
      backoffLimitPerIndex: 1
      maxFailedIndexes: 1
      activeDeadlineSeconds: 5
      ttlSecondsAfterFinished: 1
      suspend: true
      managedBy: a.b/c
      podReplacementPolicy: Failed
      successPolicy: {rules: [{succeededIndexes: '0', succeededCount: 1}]}
      podFailurePolicy:
        rules:
          - {action: FailIndex, onExitCodes: {containerName: c, operator: In, values: [1]}}
          - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: 'True'}]}
      template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}
Job2:
  object:
    apiVersion: batch/v1
    kind: Job
    spec:
      manualSelector: true
      selector: {matchLabels: {a: b}}
      template: {metadata: {labels: {a: b}}, spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}
  status:
    active: 1
    ready: 1
    succeeded: 1
    failed: 1
    terminating: 1
    startTime: '2020-01-01T00:00:00Z'
    uncountedTerminatedPods: {succeeded: [a], failed: [b]}
Job3:
  object:
    apiVersion: batch/v1
    kind: Job
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}
  status:
    succeeded: 1
    startTime: '2020-01-01T00:00:00Z'
    completionTime: '2020-01-01T00:00:01Z'
    conditions: [{type: SuccessCriteriaMet, status: 'True'}, {type: Complete, status: 'True'}]
CronJob:
  object:
    apiVersion: batch/v1
    kind: CronJob
    spec:
      schedule: '* * * * *'
      timeZone: Etc/UTC
      concurrencyPolicy: Forbid
      startingDeadlineSeconds: 1
      failedJobsHistoryLimit: 1
      jobTemplate:
        metadata: {labels: {a: b}}
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}
Service:
  object:
    apiVersion: v1
    kind: Service
    spec:
      type: LoadBalancer
      selector: {a: b}
      ports: [{name: a, port: 80, targetPort: web, protocol: TCP, appProtocol: http}]
      sessionAffinity: ClientIP
      sessionAffinityConfig: {clientIP: {timeoutSeconds: 5}}
      externalIPs: [1.1.1.1]
      externalTrafficPolicy: Local
      internalTrafficPolicy: Local
      loadBalancerClass: a.b/c
      loadBalancerSourceRanges: [10.0.0.0/8]
      allocateLoadBalancerNodePorts: true
      ipFamilies: [IPv4]
      ipFamilyPolicy: SingleStack
      trafficDistribution: PreferClose
  status: {loadBalancer: {ingress: [{ip: 1.1.1.1, ipMode: VIP}, {hostname: a.b}]}}
Service2: {object: {apiVersion: v1, kind: Service, spec: {type: ExternalName, externalName: a.b}}}
Service3: {object: {apiVersion: v1, kind: Service, spec: {clusterIP: None, clusterIPs: [None], selector: {a: b}}}}
PersistentVolumeClaim:
  object:
    apiVersion: v1
    kind: PersistentVolumeClaim
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: s
      volumeName: v
      volumeMode: Block
      volumeAttributesClassName: a
      selector: {matchLabels: {a: b}}
      dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: s}
      resources: {requests: {storage: 1Gi}}
  status: {phase: Bound, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}
PersistentVolume:
  object:
    apiVersion: v1
    kind: PersistentVolume
    spec:
      accessModes: [ReadWriteOnce]
      capacity: {storage: 1Gi}
      storageClassName: s
      volumeMode: Block
      persistentVolumeReclaimPolicy: Delete
      local: {path: /a}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}
Secret:
  object: {apiVersion: v1, kind: Secret, type: kubernetes.io/tls, immutable: true, data: {tls.crt: AA==, tls.key: AA==}}
Endpoints:
  object:
    apiVersion: v1
    kind: Endpoints
    subsets: [{addresses: [{ip: 10.0.0.1, hostname: h, nodeName: n1}], ports: [{name: a, port: 1, protocol: TCP}]}]
EndpointSlice:
  object:
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    addressType: IPv4
    endpoints: [{addresses: [10.0.0.1], hostname: h, nodeName: n1}]
    ports: [{name: a, port: 1, protocol: TCP}]
Lease:
  object:
    apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata: {finalizers: [a.b/c]}
    spec:
      holderIdentity: a
      leaseDurationSeconds: 1
      leaseTransitions: 1
      strategy: OldestEmulationVersion
      preferredHolder: b
Event:
  object:
    apiVersion: v1
    kind: Event
    involvedObject: {kind: Pod, name: p, namespace: default}
    reason: r
    message: m
    type: Normal
    count: 1
    source: {component: c}
Event2:
  object:
    apiVersion: events.k8s.io/v1
    kind: Event
    regarding: {kind: Pod, name: p, namespace: default}
    reason: r
    note: m
    type: Normal
    action: a
    reportingController: a.b/c
    reportingInstance: i
    eventTime: '2020-01-01T00:00:00.000000Z'
    series: {count: 2, lastObservedTime: '2020-01-01T00:00:00.000000Z'}
Role:
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {finalizers: [a.b/c]}
    rules: [{apiGroups: [a], resources: [b], verbs: [get], resourceNames: [a]}]
ClusterRole:
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    rules: [{nonResourceURLs: [/a], verbs: [get]}]
    aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}
RoleBinding:
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: r}
    subjects:
      - {kind: ServiceAccount, name: a, namespace: b}
      - {kind: User, name: u, apiGroup: rbac.authorization.k8s.io}
PodDisruptionBudget:
  object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {finalizers: [a.b/c]}
    spec: {minAvailable: 1, selector: {matchLabels: {a: b}}, unhealthyPodEvictionPolicy: AlwaysAllow}
  status:
    disruptionsAllowed: 1
    conditions:
      -
        type: A
        status: 'True'
        reason: R
        message: m
        observedGeneration: 1
        lastTransitionTime: '2020-01-01T00:00:00Z'
HorizontalPodAutoscaler:
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: d}
      minReplicas: 1
      maxReplicas: 2
      metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 5}}}]
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 1
          selectPolicy: Max
          policies: [{type: Pods, value: 1, periodSeconds: 1}]
Ingress:
  object:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    spec:
      ingressClassName: c
      defaultBackend: {service: {name: s, port: {name: p}}}
      tls: [{hosts: [a.b], secretName: s}]
      rules:
        - {host: a.b, http: {paths: [{path: /a, pathType: Prefix, backend: {service: {name: s, port: {number: 1}}}}]}}
NetworkPolicy:
  object:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    spec:
      podSelector: {matchLabels: {a: b}}
      policyTypes: [Ingress]
      ingress:
        -
          ports: [{port: 1, endPort: 2, protocol: TCP}]
          from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}, {podSelector: {matchLabels: {a: b}}}]
StorageClass:
  object:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    provisioner: a.b/c
    parameters: {a: b}
    reclaimPolicy: Retain
    volumeBindingMode: Immediate
PriorityClass: {object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, value: 5, preemptionPolicy: Never}}
Node:
  object:
    apiVersion: v1
    kind: Node
    spec: {podCIDR: 10.0.0.0/24, providerID: p, taints: [{key: k, value: v, effect: NoSchedule}]}
ControllerRevision: {object: {apiVersion: apps/v1, kind: ControllerRevision, revision: 1, data: {a: b}}}
CustomResourceDefinition:
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: ws.m.example.com}
    spec:
      group: m.example.com
      scope: Namespaced
      names: {plural: ws, singular: w, kind: W, listKind: WL, shortNames: [x], categories: [c]}
      conversion: {strategy: None}
      versions:
        -
          name: v1
          served: true
          storage: true
          deprecated: true
          deprecationWarning: w
          subresources:
            status: {}
            scale: {specReplicasPath: .spec.r, statusReplicasPath: .status.r, labelSelectorPath: .status.s}
          additionalPrinterColumns: [{name: A, type: string, format: byte, jsonPath: .spec.s}]
          selectableFields: [{jsonPath: .spec.s}]
          schema:
            openAPIV3Schema:
              type: object
              properties:
                metadata: {type: object, properties: {name: {type: string}}}
                spec:
                  type: object
                  x-kubernetes-validations:
                    -
                      rule: self.r > 0
                      message: m
                      reason: FieldValueInvalid
                      fieldPath: .r
                      messageExpression: '''a'''
                  properties:
                    r: {type: integer, default: 1, minimum: 0}
                    s: {type: string}
                    e: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                    m: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
                    l:
                      type: array
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [k]
                      items: {type: object, required: [k], properties: {k: {type: string, nullable: false}}}
RuntimeClass: {object: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, handler: h}}
ValidatingAdmissionPolicy:
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    spec:
      matchConstraints: {resourceRules: [{apiGroups: [x.z], apiVersions: [v1], operations: [CREATE], resources: [z]}]}
      validations: [{expression: 'true'}]
