package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which writes make a revision decides whether a controller that repeats them is in a hot loop. As in 1.34.3. */
class RepeatedWritesTest {
  private static final String SETS = "/apis/apps/v1/namespaces/default/statefulsets";

  private final Api api = new Api();

  /** A letter for each of three applies, a second apart, that follow the first: R for a revision. */
  private String repeats(String collection, String subresource, String fields) {
    StringBuilder made = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      long before = api.server.resourceVersion();
      ok(api.server.handle(ApiRequest.patch(collection + "/a" + subresource + "?fieldManager=op&force=true",
          ApiRequest.APPLY_PATCH, api.manifest(collection, fields))));
      made.append(api.server.resourceVersion() == before ? '.' : 'R');
      api.loop.runFor(Duration.ofSeconds(1));
    }
    return made.substring(1);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      deployments | ... | spec: {WORKLOAD}, status: {replicas: 3}
      deployments | ... | spec: {WORKLOAD, minReadySeconds: 0, strategy: {}}
      daemonsets  | ... | spec: {WORKLOAD}
      services    | ... | spec: {clusterIP: '', type: NodePort, ports: [{port: 80, nodePort: 0}]}
      secrets     | ... | stringData: {a: b}
      pvc         | R.. | spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
      jobs        | R.. | spec: {template: {spec: {restartPolicy: Never, CONTAINERS}}}
      netpol      | RRR | spec: {podSelector: {}, ingress: []}
      netpol      | RRR | spec: {podSelector: {matchLabels: {}}}
      netpol      | RRR | spec: {podSelector: {}, ingress: [{from: []}]}
      netpol      | ... | spec: {podSelector: {}, ingress: [{}], policyTypes: []}
      mutatingwebhookconfigurations | RRR | webhooks: []
      pdb         | ... | spec: {selector: {matchLabels: {}}}
      widgets     | ... | spec: {l: []}, status: {a: 1}
      widgets     | RRR | metadata: {labels: {}}
      """)
  void anApplyThatChangesNothingMakesARevisionOnlyWhereTheRealServersDoes(String kind, String made, String fields) {
    ok(api.define("x-kubernetes-preserve-unknown-fields: true"));
    String collection = api.server.findType(kind).orElseThrow().path("default").replace("/v2/", "/v1/");
    assertThat(repeats(collection, "", fields.replace("WORKLOAD", Api.WORKLOAD).replace("CONTAINERS", Api.CONTAINERS)))
        .isEqualTo(made);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      secrets        | data       | immutable: true
      configmaps     | binaryData | immutable: true
      storageclasses | parameters | provisioner: a.b/c
      """)
  void anEmptyMapChangesWhatMayNotChange(String kind, String field, String rest) {
    String collection = api.server.findType(kind).orElseThrow().path("default");
    ok(api.create(collection, rest + ", " + field + ": {}"));
    assertThat(causes(api.merge(collection + "/a", field + ": {}"))).containsExactly(field + " Forbidden");
    ok(api.merge(collection + "/a", rest));
  }

  @Test
  void emptyMetadataThatAnApplyStoresAndAnotherWriteDropsIsAChangeEachTime() {
    ok(api.define("properties: {}"));
    long first = Metadata.resourceVersion(ok(api.apply(WIDGETS, "op", "metadata: {labels: {}}")));
    assertThat(Stream.of("apply", "merge", "merge", "apply", "apply")
        .map(verb -> verb.equals("apply")
            ? api.apply(WIDGETS, "op", "metadata: {labels: {}}")
            : api.merge(WIDGETS + "/a", ""))
        .map(answer -> Metadata.resourceVersion(ok(answer)) - first)).containsExactly(0L, 1L, 1L, 2L, 2L);
  }

  @Test
  void anImageVolumeIsDroppedWithItsMounts() {
    JsonObject pod = ok(api.create(Api.PODS, "spec: {volumes: [{name: i, image: {reference: 'a:1'}}], "
        + "containers: [{name: a, image: a, volumeMounts: [{name: i, mountPath: /i}]}]}"));
    assertThat(pod.object("spec").toString()).doesNotContain("volume");
  }

  @Test
  void aStatusApplyMayCarryAnOlderSpec() {
    ok(api.define("properties: {size: {type: integer}}"));
    ok(api.create(WIDGETS, "spec: {size: 2}"));
    assertThat(repeats(WIDGETS, "/status", "spec: {size: 1}, status: {a: b}")).isEqualTo("...");
  }

  @Test
  void anAmountInOtherUnitsIsStoredAndIsNoChange() {
    String set = "spec: {" + Api.WORKLOAD + ", volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: "
        + "[ReadWriteOnce], resources: {requests: {storage: '%s'}}}}]}";
    ok(api.create(SETS, set.formatted("1Gi")));
    JsonObject same = ok(api.merge(SETS + "/a", set.formatted("1073741824")));
    assertThat(Metadata.generation(same)).isEqualTo(1);
    assertThat(same.object("spec").toString()).contains("1073741824");
    assertThat(causes(api.merge(SETS + "/a", set.formatted("1G")))).containsExactly("spec Forbidden");
  }

  @Test
  void aFieldThatASchemaDropsAndRegainsIsStillThere() {
    ok(api.define("properties: {s: {type: string}}"));
    ok(api.create(WIDGETS, "spec: {s: x}"));
    ok(api.define("properties: {}"));
    assertThat(ok(api.get(WIDGETS + "/a")).get("spec")).isEqualTo(object(""));
    ok(api.define("properties: {s: {type: string}}"));
    assertThat(ok(api.get(WIDGETS + "/a")).get("spec")).isEqualTo(object("s: x"));
  }

  @Test
  void aWriteThatChangesNothingMovesAnObjectToTheNewStorageVersion() {
    ok(api.define("properties: {}"));
    JsonObject created = ok(api.create(WIDGETS, ""));
    ok(api.server.handle(ApiRequest.patch(Api.DEFINITIONS + "/widgets.example.com", ApiRequest.JSON_PATCH,
        Api.value("[{op: replace, path: /spec/versions/0/storage, value: false}, "
            + "{op: replace, path: /spec/versions/1/storage, value: true}]"))));
    JsonObject moved = ok(api.server.handle(ApiRequest.put(WIDGETS + "/a", created)));
    assertThat(Metadata.resourceVersion(moved)).isGreaterThan(Metadata.resourceVersion(created));
    assertThat(ok(api.server.handle(ApiRequest.put(WIDGETS + "/a", moved)))).isEqualTo(moved);
  }
}
