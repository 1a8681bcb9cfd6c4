# A CronJob that forbids overlap never has two Pods, and its history and expired Jobs are cleared away.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: cronjob
spec:
  cluster:
    pods: [{selector: app=shop, runTime: 6m}]
  controllers:
    - builtin: cronjob
    - builtin: ttl-after-finished
  steps:
    - apply:
        apiVersion: batch/v1
        kind: CronJob
        metadata: {name: shop}
        spec:
          schedule: "*/5 * * * *"
          concurrencyPolicy: Forbid
          startingDeadlineSeconds: 120
          jobTemplate:
            spec:
              ttlSecondsAfterFinished: 300
              template:
                metadata: {labels: {app: shop}}
                spec: {restartPolicy: Never, containers: [{name: web, image: "shop:1"}]}
    - expect: {count: {kind: Pod, selector: app=shop, exactly: 1}, within: 7m}
    - generate:
        count: [3, 6]
        values:
          size: {range: [0, 2]}
          flag: {oneOf: [false, true]}
          time: {oneOf: [1m, 5m, 7m]}
        steps:
          - wait: $(time)
          - patch: {target: cronjob/shop, merge: {spec: {suspend: $(flag)}}}
          - patch: {target: cronjob/shop, merge: {spec: {successfulJobsHistoryLimit: $(size)}}}
    - patch: {target: cronjob/shop, merge: {spec: {suspend: true}}}
  always:
    - count: {kind: Pod, selector: app=shop, atMost: 1}
  eventually:
    - count: {kind: Job, exactly: 0}
    - matches: {kind: CronJob, status: {active: []}}
