# One search over four Pods. Build an image with a JDK 25, kubesim's archive, and your project after
# "mvn compile dependency:copy-dependencies" in /project. When the Job has ended, run "kubesim merge" on the volume.
apiVersion: batch/v1
kind: Job
metadata:
  name: kubesim-search
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      # The first rule that matches wins, and a shard that is drained also exits with 3.
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget}]
      # A verdict would be the same again. The other shards go on.
      - action: FailIndex
        onExitCodes: {operator: In, values: [1, 2, 3]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: search
          image: shop-operator-tests:1
          workingDir: /project
          command: [kubesim, run, src/test/scenarios, --runs=100000, --jobs=2]
          args: ["--shard=$(JOB_COMPLETION_INDEX)/4", "--out=/results/$(JOB_COMPLETION_INDEX)"]
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: kubesim-results}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kubesim-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
