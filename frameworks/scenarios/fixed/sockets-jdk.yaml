# One HTTP client reaches the API server, a service, and a server in its own process.
apiVersion: kubesim.dev/v1
kind: Scenario
metadata:
  name: sockets-jdk
spec:
  controllers:
    - main: dev.kubesim.samples.http.Relay
      args: [jdk, jdk]
      classpath: [../../http-libraries/target/classes, ../../http-libraries/target/dependency/*]
  services:
    - {host: echo.example.test, class: dev.kubesim.samples.http.Echo}
  steps:
    - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: note, labels: {relay: "yes"}}, data: {text: one}}
    - settle: {}
    - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: note, labels: {relay: "yes"}}, data: {text: two}}
  faults: [standard, lostReply, fakeLostReply]
  eventually:
    - matches: {kind: ConfigMap, metadata: {name: note}, data: {relayed: two}}
    - cel: calls.exists(call, call.host == 'echo.example.test' && call.path == '/two')
  cluster: {controllers: false}
