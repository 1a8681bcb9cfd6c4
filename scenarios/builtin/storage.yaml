# Each claim gets one volume, a claim in use stays, and a volume goes with its claim.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: storage
spec:
  controllers:
    - {builtin: persistentvolume-binder, replicas: 2}
    - builtin: pvc-protection
    - builtin: pv-protection
  steps:
    - apply:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: used}
          spec: &small {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
        - apiVersion: v1
          kind: Pod
          metadata: {name: user}
          spec:
            containers: [{name: web, image: "shop:1"}]
            volumes: [{name: data, persistentVolumeClaim: {claimName: used}}]
    - expect: {count: {kind: Pod, phase: Running, exactly: 1}, within: 5m}
    - enable: in-use
    - generate:
        count: [3, 8]
        values:
          name: {oneOf: [a, b]}
        steps:
          - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: $(name)}, spec: *small}
          - delete: {target: pvc/$(name), ignoreNotFound: true}
          - delete: {target: pvc/used, noWait: true}
    - disable: in-use
    - delete: pod/user
    - delete: {target: pvc/used, ignoreNotFound: true}
    - delete: {target: pvc/b, ignoreNotFound: true}
    - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: *small}
  always:
    - name: in-use
      matches: {kind: PersistentVolumeClaim, metadata: {name: used}, status: {phase: Bound}}
  eventually:
    - count: {kind: PersistentVolume, exactly: 1}
    - matches: {kind: PersistentVolume, spec: {claimRef: {name: a}}, status: {phase: Bound}}
    - matches: {kind: PersistentVolumeClaim, metadata: {name: a}, status: {phase: Bound}}
