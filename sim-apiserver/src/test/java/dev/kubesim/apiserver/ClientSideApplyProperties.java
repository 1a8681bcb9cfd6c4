package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.DEPLOYMENTS;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ClientSideApplyProperties {
  private static JsonObject apply(Api api, String collection, String fields) {
    JsonObject manifest = api.manifest(collection, fields);
    ResourceType type = api.server.findType(manifest.text("kind")).orElseThrow();
    ApiResponse current = api.get(collection + "/a");
    return ok(api.server.handle(current.isSuccess()
        ? ApiRequest.patch(collection + "/a", ClientSideApply.patchType(type),
            ClientSideApply.patch(type, manifest, current.object()))
        : ApiRequest.post(collection, ClientSideApply.annotated(manifest))));
  }

  /** Some of the items, in any order. */
  private static String some(Choices choices, String... items) {
    List<String> chosen = new ArrayList<>();
    for (String item : items) {
      if (choices.chance(0.6)) {
        chosen.add(choices.below(chosen.size() + 1), item);
      }
    }
    return String.join(", ", chosen);
  }

  private static String deployment(Choices choices) {
    String env = some(choices, "{name: A, value: v" + choices.below(2) + "}", "{name: B}", "{name: C, value: c}");
    String volume = choices.oneOf(List.of("{name: v}", "{name: v, secret: {secretName: s}}"));
    return "metadata: {finalizers: [" + some(choices, "a.b/c", "a.b/d", "a.b/e") + "]}, spec: {strategy: {type: "
        + choices.oneOf(List.of("Recreate", "RollingUpdate")) + "}, selector: {matchLabels: {app: a}}, "
        + "template: {metadata: {labels: {app: a}}, spec: {volumes: [" + some(choices, volume, "{name: w}")
        + "], containers: [{name: app, image: i, "
        + some(choices, "env: [" + env + "]", "args: [" + some(choices, "x", "z") + "]")
        + "}, " + some(choices, "{name: b, image: i}", "{name: c, image: i}") + "]}}, "
        + some(choices, "replicas: " + choices.below(3), "paused: true") + "}";
  }

  @Property(tries = 150, seed = "1")
  void applyingOverAnEarlierManifestEndsAsCreatingWould(@ForAll long seed) {
    Choices choices = Choices.of(seed);
    Api api = new Api();
    apply(api, DEPLOYMENTS, deployment(choices));
    String second = deployment(choices);
    JsonObject patched = apply(api, DEPLOYMENTS, second);
    JsonObject created = apply(new Api(), DEPLOYMENTS, second);
    assertThat(patched.get("spec")).isEqualTo(created.get("spec"));
    assertThat(patched.at("metadata", "finalizers")).isEqualTo(created.at("metadata", "finalizers"));
    assertThat(apply(api, DEPLOYMENTS, second)).isEqualTo(patched);
  }

  @Example
  void whatOthersAddedStaysAndWhatTheyChangedIsReset() {
    Api api = new Api();
    ok(api.define("x-kubernetes-preserve-unknown-fields: true"));
    apply(api, WIDGETS, "spec: {kept: 1, dropped: 1}");
    ok(api.merge(WIDGETS + "/a", "spec: {kept: 2, theirs: 2}"));
    assertThat(apply(api, WIDGETS, "spec: {kept: 1}").get("spec")).isEqualTo(object("kept: 1, theirs: 2"));
  }

  @Example
  void aBuiltInKindsPatchCarriesKubectlsDirectives() {
    ResourceType pods = new Api().server.findType("pods").orElseThrow();
    JsonObject before = object("metadata: {finalizers: [a, b]}, spec: {volumes: [{name: v, emptyDir: {}}, {name: w}]}");
    JsonObject after = object("metadata: {finalizers: [b]}, spec: {volumes: [{name: v, secret: {}}]}");
    assertThat(ClientSideApply.threeWayPatch(pods, before, after, before)).isEqualTo(object("""
        metadata: {$deleteFromPrimitiveList/finalizers: [a], $setElementOrder/finalizers: [b]},
        spec: {$setElementOrder/volumes: [{name: v}], volumes: [
          {name: v, $retainKeys: [name, secret], emptyDir: null, secret: {}}, {name: w, $patch: delete}]}"""));
  }
}
