package dev.kubesim.engine.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerGapsTest {
  private static final String DEFINITION = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.a.com";
  private static final String WIDGETS = "/apis/a.com/%s/namespaces/default/widgets";

  private final EventLoop loop = new EventLoop();
  private final ApiServer server = ApiServer.create(loop, Choices.of(1));
  private final List<String> warnings = new ArrayList<>();
  private final ServerGaps gaps = new ServerGaps(warnings::add, _ -> true);

  private ApiResponse send(ApiRequest request) {
    List<Revision> revisions = new ArrayList<>();
    var listening = server.onRevision(revisions::add);
    ApiResponse response = server.handle(request);
    listening.cancel();
    revisions.forEach(gaps::written);
    gaps.served(RequestTarget.of(request).orElseThrow(), request.body(), response.code(), revisions,
        loop.elapsedNanos());
    return response;
  }

  private static JsonObject json(String text) {
    return Json.parseObject(text.replace('\'', '"'));
  }

  private void apply(String path, String manager, String object) {
    ApiResponse response =
        send(ApiRequest.patch(path + "?force=true&fieldManager=" + manager, ApiRequest.APPLY_PATCH, json(object)));
    assertThat(response.isSuccess()).as(() -> response.object().toString()).isTrue();
  }

  private void define(boolean servesOld) {
    String schema = "'schema': {'openAPIV3Schema': {'type': 'object', 'x-kubernetes-preserve-unknown-fields': true}}";
    apply(DEFINITION, "test", """
        {'apiVersion': 'apiextensions.k8s.io/v1', 'kind': 'CustomResourceDefinition',
         'metadata': {'name': 'widgets.a.com'},
         'spec': {'group': 'a.com', 'scope': 'Namespaced', 'names': {'kind': 'Widget', 'plural': 'widgets'},
          'versions': [{'name': 'v1', 'served': %b, 'storage': false, %s},
                       {'name': 'v2', 'served': true, 'storage': true, %s}]}}""".formatted(servesOld, schema, schema));
  }

  private void applyWidget(String version, int value) {
    apply(WIDGETS.formatted(version) + "/w", version,
        "{'apiVersion': 'a.com/%s', 'kind': 'Widget', 'metadata': {'name': 'w'}, '%1$s': %d}".formatted(version,
            value));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      apiservices | 'spec': {'service': {'name': 'a', 'namespace': 'b'}}  | forwards no requests for the APIService a
      flowschemas | 'spec': {}                                            | no flow control
      csidrivers  | 'spec': {}                                            | field types of a CSIDriver
      pods        | 'spec': {CONTAINERS, 'volumes': [{'name': 'v', 'iscsi': {}}]} | fields of iscsi volumes
      pods        | 'spec': {CONTAINERS, 'volumes': [{'name': 'v'}]}      |
      apiservices | 'spec': {}                                            |
      """)
  void anObjectThatIsNotModelledIsNamed(String plural, String fields, String warning) {
    String object = "{'metadata': {'name': 'a'}, " + fields + "}";
    assertThat(send(ApiRequest.post(server.findType(plural).orElseThrow().path("default"),
        json(object.replace("CONTAINERS", "'containers': [{'name': 'a', 'image': 'a'}]")))).code()).isEqualTo(201);
    assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(it -> it.contains(warning));
  }

  @Test
  void aMissingObjectIsNamedOnlyIfEveryRealClusterHasIt() {
    send(ApiRequest.get("/api/v1/namespaces/default/services/shop"));
    send(ApiRequest.get("/api/v1/namespaces/default/services/kubernetes"));
    assertThat(warnings).singleElement().asString().startsWith("a real cluster has services/kubernetes");
  }

  @ParameterizedTest
  @CsvSource({"false,0,1", "true,0,0", "false,2,0"})
  void aNewDefinitionMustBeWaitedFor(boolean reads, int seconds, int expected) {
    define(true);
    if (reads) {
      send(ApiRequest.get(DEFINITION));
    }
    loop.runFor(Duration.ofSeconds(seconds));
    send(ApiRequest.get(WIDGETS.formatted("v2")));
    assertThat(warnings).hasSize(expected).allMatch(it -> it.contains("Established"));
  }

  @Test
  void managersInTwoVersionsAreNamedOnceOneIsNoLongerServed() {
    define(true);
    loop.runFor(Duration.ofSeconds(2));
    applyWidget("v1", 1);
    applyWidget("v2", 1);
    assertThat(warnings).isEmpty();
    define(false);
    applyWidget("v2", 2);
    assertThat(warnings).singleElement().asString().contains("field managers in several versions");
  }

  private void defineWith(String spec) {
    apply(DEFINITION, "test", """
        {'apiVersion': 'apiextensions.k8s.io/v1', 'kind': 'CustomResourceDefinition',
         'metadata': {'name': 'widgets.a.com'},
         'spec': {'group': 'a.com', 'scope': 'Namespaced', 'names': {'kind': 'Widget', 'plural': 'widgets'},
          'versions': [{'name': 'v1', 'served': true, 'storage': true, 'schema': {'openAPIV3Schema': {'type': 'object',
           'properties': {'spec': {'type': 'array', 'maxItems': 5, 'items': {'type': 'integer'}, %s}}}}}]}}"""
        .formatted(spec));
  }

  @Test
  void aRuleThatARealServerJudgesOtherwiseIsNamed() {
    defineWith("'x-kubernetes-list-type': 'set', 'x-kubernetes-validations': [{'rule': 'self != [1, 2]'}]");
    assertThat(warnings).singleElement().asString().startsWith("in the CRD widgets.a.com, \"self != [1, 2]\" treats");
  }

  @Test
  void aListThatChangesItsTypeIsNamed() {
    defineWith("'x-kubernetes-list-type': 'set'");
    defineWith("'x-kubernetes-list-type': 'set', 'minItems': 1");
    assertThat(warnings).isEmpty();
    defineWith("'x-kubernetes-list-type': 'atomic'");
    assertThat(warnings).singleElement().asString().contains("changed the type of a list");
  }

  @Test
  void anEmptyListInsideAnotherIsNamedOnlyInAnUpdateOfWhatWasApplied() {
    String path = "/apis/rbac.authorization.k8s.io/v1/namespaces/default/roles/r";
    String role = "{'apiVersion': 'rbac.authorization.k8s.io/v1', 'kind': 'Role', 'metadata': {'name': 'r'},"
        + " 'rules': [{'apiGroups': ['a'], 'resources': ['b'], 'verbs': ['get']%s}]}";
    ApiRequest withEmptyList = ApiRequest.put(path, json(role.formatted(", 'resourceNames': []")));
    send(withEmptyList);
    send(withEmptyList);
    apply(path, "test", role.formatted(""));
    send(ApiRequest.put(path, json(role.formatted(""))));
    assertThat(warnings).isEmpty();
    send(withEmptyList);
    assertThat(warnings).singleElement().asString().contains("an empty list inside another");
  }
}
