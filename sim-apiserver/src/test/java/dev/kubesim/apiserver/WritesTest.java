package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.SERVICES;
import static dev.kubesim.apiserver.Api.WORKLOAD;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritesTest {
  private final Api api = new Api();

  @Test
  void anAddressMayHaveLeadingZeros() {
    Api.ok(api.create(Api.SERVICES, "spec: {ports: [{port: 1}], externalIPs: ['010.1.1.1']}"));
    Api.ok(api.create("/apis/networking.k8s.io/v1/namespaces/default/networkpolicies",
        "spec: {ingress: [{from: [{ipBlock: {cidr: '010.0.0.0/8', except: ['10.01.0.0/16']}}]}]}"));
  }

  @Test
  void aStaleUpdateConflictsAndAnIdleOneMakesNoRevision() {
    JsonObject first = ok(api.create(MAPS, "data: {k: v}"));
    JsonObject second = ok(api.merge(MAPS + "/a", "data: {k: w}"));
    assertThat(api.server.handle(ApiRequest.put(MAPS + "/a", first)).code()).isEqualTo(409);
    api.loop.runFor(Duration.ofMinutes(1));
    assertThat(ok(api.server.handle(ApiRequest.put(MAPS + "/a", second)))).isEqualTo(second);
    assertThat(api.server.resourceVersion()).isEqualTo(Metadata.resourceVersion(second));
  }

  @Test
  void aValueOfTheWrongTypeIsNamedAsGoNamesIt() {
    assertThat(api.create(PODS, "spec: {containers: [{name: a, env: [{name: b, value: 1}]}]}").object().text("message"))
        .endsWith("cannot unmarshal number into Go struct field EnvVar.spec.containers.env.value of type string");
  }

  @Test
  void aQuotaOnAnUnknownResourceIsInvalid() {
    assertThat(causes(api.create("/api/v1/namespaces/default/resourcequotas", "spec: {hard: {pod: 1, pods: 1}}")))
        .containsExactly("spec.hard[pod] Invalid");
  }

  @Test
  void theSameSeedGivesTheSameNamesAndUids() {
    String fields = "metadata: {name: null, generateName: web-}";
    JsonObject created = ok(api.create(MAPS, fields));
    assertThat(Metadata.name(created)).matches("web-[a-z0-9]{5}");
    assertThat(ok(new Api().create(MAPS, fields))).isEqualTo(created);
  }

  @Test
  void defaultsAreFilledInSoResendingAManifestChangesNothing() {
    String fields = "spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 0.0001, memory: 1024Mi}}}]}";
    JsonObject container = ok(api.create(PODS, fields)).object("spec").array("containers").objects().get(0);
    assertThat(container.text("imagePullPolicy")).isEqualTo("Always");
    assertThat(container.at("resources", "requests")).isEqualTo(object("cpu: 1m, memory: 1Gi"));
    JsonObject deployment = ok(api.create(DEPLOYMENTS, "spec: {" + WORKLOAD + "}"));
    assertThat(ok(
        api.server.handle(ApiRequest.put(DEPLOYMENTS + "/a", api.manifest(DEPLOYMENTS, "spec: {" + WORKLOAD + "}")))))
        .isEqualTo(deployment);
  }

  @Test
  void statusAndSpecAreWrittenApartAndOnlySpecMovesTheGeneration() {
    ok(api.create(DEPLOYMENTS, "spec: {" + WORKLOAD + "}, status: {replicas: 9}"));
    JsonObject reported = ok(api.merge(DEPLOYMENTS + "/a/status", "spec: {replicas: 7}, status: {replicas: 2}"));
    assertThat(reported.at("spec", "replicas")).isEqualTo(Json.of(1));
    assertThat(Metadata.generation(reported)).isEqualTo(1);
    assertThat(ok(api.merge(DEPLOYMENTS + "/a/scale", "spec: {replicas: 3}")).get("status"))
        .isEqualTo(object("replicas: 2, selector: app=a"));
    assertThat(Metadata.generation(ok(api.get(DEPLOYMENTS + "/a")))).isEqualTo(2);
  }

  @Test
  void unknownFieldsWarnOrAreRefusedAndADryRunStoresNothing() {
    assertThat(api.create(MAPS + "?dryRun=All", "extra: 1").warnings()).containsExactly("unknown field \"extra\"");
    assertThat(api.create(MAPS + "?fieldValidation=Strict", "extra: 1").code()).isEqualTo(400);
    assertThat(api.get(MAPS + "/a").code()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      containers: [{name: b, image: i}]                                                    | b app
      containers: [{name: b, image: i}], $setElementOrder/containers: [{name: app}, {name: b}] | app b
      containers: [{name: b, image: i}, {name: app, $patch: delete}]                       | b
      containers: [{name: c, image: i}, {$patch: replace}]                                 | c
      """)
  void aStrategicPatchMergesContainersByName(String patch, String names) {
    ok(api.create(DEPLOYMENTS, "spec: {" + WORKLOAD + "}"));
    JsonObject patched = ok(api.server.handle(
        ApiRequest.patch(DEPLOYMENTS + "/a", ApiRequest.STRATEGIC_PATCH,
            object("spec: {template: {spec: {" + patch + "}}}"))));
    assertThat(JsonPath.select(".spec.template.spec.containers[*].name", patched)).map(JsonPath::plain)
        .containsExactly(names.split(" ", -1));
  }

  @Test
  void aJsonPatchHappensWhollyOrNotAtAll() {
    ok(api.create(MAPS, "data: {k: v}"));
    String move = "{op: move, from: /data/k, path: /data/l}";
    assertThat(api.server.handle(ApiRequest.patch(MAPS + "/a", ApiRequest.JSON_PATCH,
        Api.value("[" + move + ", {op: test, path: /data/l, value: w}]"))).code()).isEqualTo(422);
    assertThat(ok(api.server.handle(ApiRequest.patch(MAPS + "/a", ApiRequest.JSON_PATCH, Api.value("[" + move + "]"))))
        .get("data"))
        .isEqualTo(object("l: v"));
  }

  @Test
  void aCopyOfADeletedLeaseCannotBringItBack() {
    String leases = "/apis/coordination.k8s.io/v1/namespaces/default/leases";
    JsonObject lease = ok(api.create(leases, ""));
    ok(api.delete(leases + "/a"));
    assertThat(api.server.handle(ApiRequest.put(leases + "/a", lease)).code()).isEqualTo(409);
    assertThat(api.server.handle(ApiRequest.put(leases + "/a", api.manifest(leases, ""))).code()).isEqualTo(201);
  }

  @Test
  void aStrategicPatchGathersItemsThatShareAMergeKey() {
    ok(api.create(SERVICES,
        "spec: {ports: [{name: a, port: 53}, {name: b, port: 80}, {name: c, port: 53, protocol: UDP}]}"));
    JsonObject patched = ok(
        api.server.handle(ApiRequest.patch(SERVICES + "/a", ApiRequest.STRATEGIC_PATCH, object("spec: {ports: []}"))));
    assertThat(JsonPath.select(".spec.ports[*].name", patched)).map(JsonPath::plain).containsExactly("a", "c", "b");
  }

  @Test
  void aLongerPodDeadlineIsReportedAlone() {
    ok(api.create(PODS, "spec: {activeDeadlineSeconds: 5, " + Api.CONTAINERS + "}"));
    assertThat(causes(api.merge(PODS + "/a", "spec: {activeDeadlineSeconds: 9, hostname: h}")))
        .containsExactly("spec.activeDeadlineSeconds Invalid");
  }

  @Test
  void aServiceKeepsItsAddressAndShedsItsNodePort() {
    JsonObject spec = ok(api.create(SERVICES, "spec: {type: NodePort, ports: [{port: 80}]}")).object("spec");
    assertThat(spec.array("ports").objects().get(0).integer("nodePort", 0)).isBetween(30_000L, 32_767L);
    JsonObject changed = ok(api.merge(SERVICES + "/a", "spec: {type: ClusterIP, clusterIP: null}")).object("spec");
    assertThat(changed.text("clusterIP")).startsWith("10.96.").isEqualTo(spec.text("clusterIP"));
    assertThat(changed.array("ports").objects().get(0).has("nodePort")).isFalse();
    assertThat(causes(api.create(SERVICES,
        "metadata: {name: b}, spec: {ports: [{port: 1}], clusterIP: " + spec.get("clusterIP") + "}")))
        .containsExactly("spec.clusterIPs Invalid");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      configmaps  | metadata: {name: A}                          | metadata.name Invalid
      configmaps  | metadata: {finalizers: [plain]}              | metadata.finalizers[0] Invalid
      secrets     | type: kubernetes.io/ssh-auth                 | data[ssh-privatekey] Required
      pods        | spec: {containers: [{name: a}]}              | spec.containers[0].image Required
      services    | spec: {ports: [{port: 70000, targetPort: 1}]} | spec.ports[0].port Invalid
      leases      | spec: {leaseDurationSeconds: 0}              | spec.leaseDurationSeconds Invalid
      deployments | spec: {replicas: -1}                         | spec.replicas Invalid
      cronjobs    | spec: {schedule: '* * * * 7'}                | spec.schedule Invalid
      roles       | rules: [{verbs: [get], resources: [pods]}]   | rules[0].apiGroups Required
      pvc         | spec: {accessModes: [ReadWriteOnce]}         | spec.resources[storage] Required
      """)
  void anInvalidObjectIsRefusedWithItsCause(String resource, String fields, String cause) {
    ApiResponse response = api.create(api.server.findType(resource).orElseThrow().path("default"), fields);
    assertThat(response.code()).isEqualTo(422);
    assertThat(causes(response)).contains(cause);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      create | labels: {app: x} | false
      apply  | labels: {app: x} | false
      create | labels: {}       | true
      create |                  | true
      apply  |                  | true
      """)
  void aJobHasTheGeneratedLabelsOnlyIfItTookItsTemplates(String verb, String labels, boolean hasThem) {
    String jobs = "/apis/batch/v1/namespaces/default/jobs";
    String fields = "metadata: {" + (labels == null ? "" : labels) + "}, spec: {template: {metadata: {name: a, "
        + "labels: {app: x}}, spec: {restartPolicy: Never, " + Api.CONTAINERS + "}}}";
    JsonObject job = ok(verb.equals("create") ? api.create(jobs, fields) : api.apply(jobs, "op", fields));
    assertThat(Metadata.labels(job))
        .isEqualTo(hasThem ? Metadata.labels(job.object("spec").object("template")) : object("app: x"));
  }

  @Test
  void aJobsGeneratedLabelsMustSurviveAnUpdate() {
    String jobs = "/apis/batch/v1/namespaces/default/jobs";
    ok(api.create(jobs, "spec: {template: {spec: {restartPolicy: Never, " + Api.CONTAINERS + "}}}"));
    assertThat(causes(api.merge(jobs + "/a", "spec: {template: {metadata: {labels: {job-name: null}}}}")))
        .containsExactlyInAnyOrder("spec.template.metadata.labels[job-name] Required", "spec.template Invalid");
  }

  @Test
  void anAutoscalerKeepsItsSecondVersionsFieldsThroughAWriteToItsFirst() {
    String second = "/apis/autoscaling/v2/namespaces/default/horizontalpodautoscalers";
    JsonObject created =
        ok(api.create(second,
            "spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: d}, maxReplicas: 3, behavior: {}}"));
    ok(api.merge(second.replace("v2", "v1") + "/a", "spec: {maxReplicas: 4}"));
    assertThat(ok(api.get(second + "/a")).get("spec")).isEqualTo(created.object("spec").with("maxReplicas", 4));
  }

  @Test
  void whatIsNotModelledFailsByName() {
    ok(api.create(PODS, "spec: {nodeName: node, " + Api.CONTAINERS + "}"));
    ApiResponse response = api.get(PODS + "/a/log");
    assertThat(response.code()).isEqualTo(501);
    assertThat(response.object().text("message")).contains("pods/log");
  }
}
