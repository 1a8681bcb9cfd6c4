# Each process has its own log queues, threads and files, so every line arrives, and only once.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: async-logging
spec:
  controllers:
    - main: dev.kubesim.samples.logging.Chatterbox
      classpath: [../../logging/target/classes, ../../logging/target/dependency/*]
  steps:
    - settle: {}
    - restart: {}
  cluster: {controllers: false}
  eventually:
    - matches: {kind: ConfigMap, metadata: {name: lines}, data: {queued: "300", ring: "300", logback: "300"}}
