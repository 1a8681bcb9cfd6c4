# What the sequences for the built-in controllers are made of, in the notation of menu.yaml. A sequence keeps to one
# family. "edit" sends one of its "edits" as a merge patch, and Move.java has the other moves.
shared:
  containers: &containers
    - {name: app, image: {$one: ["app:1", "app:2", "app:3", "app:unready"]}}
  template: &template
    metadata: {labels: {app: a}}
    spec: {containers: *containers, automountServiceAccountToken: false}
  image: &image {spec: {template: {spec: {containers: *containers}}}}
  replicas: &replicas {spec: {replicas: {$one: [0, 1, 2, 3, 5]}}}
  history: &history {spec: {revisionHistoryLimit: {$one: [0, 1, 10]}}}
  note: &note {metadata: {annotations: {note: {$one: [p, q]}}}}
  surge: &surge
    $one:
      - {maxSurge: 1, maxUnavailable: 0}
      - {maxSurge: 0, maxUnavailable: {$one: [1, 10%]}}
      - {maxSurge: {$one: [2, 50%]}, maxUnavailable: {$one: [1, 50%]}}
  retention: &retention {whenDeleted: {$one: [Retain, Delete]}, whenScaled: {$one: [Retain, Delete]}}
  daemonRolling: &daemonRolling
    $one: [{maxSurge: {$one: [1, 50%]}, maxUnavailable: 0}, {maxSurge: 0, maxUnavailable: {$one: [1, 50%]}}]
  jobTemplate: &jobTemplate
    metadata: {labels: {app: a}}
    spec: {containers: [{name: app, image: "app:1"}], restartPolicy: Never, automountServiceAccountToken: false}
  failurePolicy: &failurePolicy
    rules:
      - {action: {$one: [Ignore, FailJob, Count]}, onExitCodes: {operator: In, values: [2]}}
  deployment: &deployment
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: main}
    spec:
      replicas: {$one: [1, 2, 4]}
      selector: {matchLabels: {app: a}}
      template: *template
      # The real clock would pass it in one cluster and not in the other.
      progressDeadlineSeconds: 100000
      minReadySeconds!: 1
      paused!: true
      strategy~: {$one: [{type: Recreate}, {rollingUpdate: *surge}, {rollingUpdate: *surge}]}

families:
  - name: deployment
    object: *deployment
    moves: [edit, edit, edit, edit, edit, edit, deletePod, holdPod, failPod, sickenPod, disownPod, release, deleteChild, delete]
    edits:
      - *image
      - *image
      - *image
      - *replicas
      - *replicas
      - *history
      - *note
      - {spec: {paused: {$one: [true, false, false]}}}
      - {spec: {strategy: {$one: [{type: Recreate, rollingUpdate: null}, {type: RollingUpdate, rollingUpdate: *surge}]}}}

  - name: statefulset
    object:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: main}
      spec:
        replicas: {$one: [1, 2, 3]}
        serviceName~: main
        selector: {matchLabels: {app: a}}
        podManagementPolicy~: Parallel
        minReadySeconds!: 1
        # Neither cluster binds these claims, so the Pods go round the scheduler.
        template:
          metadata: {labels: {app: a}}
          spec: {containers: *containers, automountServiceAccountToken: false, nodeName: node-1}
        persistentVolumeClaimRetentionPolicy~: *retention
        volumeClaimTemplates~:
          - metadata: {name: data}
            spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}}
    moves: [edit, edit, edit, edit, edit, edit, deletePod, deletePod, holdPod, failPod, sickenPod, release, delete]
    edits:
      - *image
      - *image
      - *image
      - *replicas
      - *replicas
      - *history
      - {spec: {ordinals: {start: {$one: [0, 1]}}}}
      - {spec: {persistentVolumeClaimRetentionPolicy: *retention}}
      - spec:
          updateStrategy:
            $one: [{type: OnDelete, rollingUpdate: null}, {type: RollingUpdate, rollingUpdate: {partition: {$one: [0, 1, 2]}}}]

  - name: daemonset
    object:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: main}
      spec:
        selector: {matchLabels: {app: a}}
        template: *template
        minReadySeconds!: 1
        updateStrategy~: {$one: [{type: OnDelete}, {rollingUpdate: *daemonRolling}, {rollingUpdate: *daemonRolling}]}
    moves: [edit, edit, edit, edit, edit, deletePod, holdPod, failPod, sickenPod, disownPod, release, delete]
    edits:
      - *image
      - *image
      - *history
      - *note
      - {spec: {template: {spec: {nodeSelector: {$one: [{disk: ssd}, {disk: tape}, null]}}}}}
      - {spec: {template: {spec: {tolerations: {$one: [[{key: reserved, operator: Exists}], null]}}}}}

  - name: job
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: main}
      spec:
        parallelism~: {$one: [2, 3]}
        completions~: {$one: [2, 4]}
        backoffLimit: {$one: [0, 1, 2]}
        suspend!: true
        podReplacementPolicy!: Failed
        podFailurePolicy~: *failurePolicy
        template: *jobTemplate
    moves: [edit, edit, finishPod, finishPod, finishPod, failPod, failPod, deletePod, holdPod, sickenPod, release, delete]
    edits:
      - {spec: {parallelism: {$one: [0, 1, 3]}}}
      - {spec: {suspend: {$one: [true, false]}}}

  # Its parallelism never shrinks: the age of its Pods would decide which indexes stop.
  - name: indexed-job
    object:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: main}
      spec:
        $one:
          - completionMode: Indexed
            parallelism: {$one: [1, 2]}
            completions: {$one: [2, 4]}
            backoffLimit: {$one: [0, 2]}
            podFailurePolicy~: *failurePolicy
            successPolicy~: {rules: [{$one: [{succeededCount: 2}, {succeededIndexes: "1"}]}]}
            template: *jobTemplate
          - completionMode: Indexed
            parallelism: {$one: [1, 2]}
            completions: {$one: [2, 4]}
            backoffLimitPerIndex: {$one: [0, 1]}
            maxFailedIndexes~: 1
            podFailurePolicy~: {rules: [{action: {$one: [Ignore, FailIndex]}, onExitCodes: {operator: In, values: [2]}}]}
            template: *jobTemplate
    moves: [edit, edit, finishPod, finishPod, finishPod, failPod, failPod, deletePod, holdPod, release, delete]
    edits:
      - {spec: {parallelism: 3}}
      - {spec: {suspend: {$one: [true, false]}}}

  - name: garbage
    moves: [addDependent, addDependent, addDependent, addDependent, changeOwners, deleteAny, deleteAny, release]

  - name: namespace
    object: *deployment
    moves: [addDependent, addDependent, holdPod, deleteNamespace, deleteNamespace, release]
