package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.causes;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CustomResourceTest {
  private final Api api = new Api();

  @Test
  void aDefinitionServesAsSoonAsItIsCreated() {
    ok(api.define("properties: {size: {type: integer, default: 2}}"));
    assertThat(api.server.findType("WG.example.com").orElseThrow().version()).isEqualTo("v2");
    ResourceType type = api.server.findType("widgets.v1.example.com").orElseThrow();
    assertThat(api.server.types()).contains(type);
    assertThat(api.server.replicasPath(type)).contains(List.of("spec", "size"));
    ApiResponse created = api.create(WIDGETS, "spec: {extra: 1}");
    assertThat(ok(created).get("spec")).isEqualTo(object("size: 2"));
    assertThat(created.warnings()).containsExactly("unknown field \"spec.extra\"");
    assertThat(ok(api.get("/apis/example.com")).at("preferredVersion", "version")).isEqualTo(Json.of("v2"));
    assertThat(ok(api.get("/openapi/v3/apis/example.com/v1")).at("components", "schemas", "com.example.v1.Widget"))
        .isNotNull();
  }

  @Test
  void aValueThatAnUpdateLeavesAloneIsNotHeldToANewSchema() {
    ok(api.define("properties: {size: {type: integer}, note: {type: string}}"));
    ok(api.create(WIDGETS, "spec: {size: 9}"));
    ok(api.define("properties: {size: {type: integer, maximum: 5}, note: {type: string}}"));
    ok(api.merge(WIDGETS + "/a", "spec: {note: kept}"));
    assertThat(causes(api.merge(WIDGETS + "/a", "spec: {size: 8}"))).containsExactly("spec.size Invalid");
  }

  @ParameterizedTest
  @ValueSource(strings = {"self.l.isSorted() && self.l.sum() == 3 && self.l.all(x, x > 0)",
      "self.s.find('[0-9]+') == '12' && self.s.replace('a', 'b').split('1').join('-') == 'b-2'",
      "quantity(self.q).isGreaterThan(quantity('1Mi'))", "self.d > duration('1m') && self.f * 2.0 == 4.0",
      "self.a__dash__b == 1 && self.?s.orValue('').startsWith('a')"})
  void aRuleAcceptsWhatSatisfiesItAndRefusesTheRest(String rule) {
    ok(api.define("x-kubernetes-validations: [{rule: \"" + rule + "\"}], properties: {l: {type: array, items: {type: "
        + "integer}, maxItems: 9}, s: {type: string}, q: {type: string}, d: {type: string, format: duration}, "
        + "f: {type: number}, a-b: {type: integer}}"));
    assertThat(api.create(WIDGETS, "spec: {l: [2, 1], s: x, q: 1Ki, d: 1s, f: 2, a-b: 2}").object().text("message"))
        .contains("failed rule: " + rule);
    ok(api.create(WIDGETS, "spec: {l: [1, 2], s: a12, q: 1Gi, d: 1h, f: 2, a-b: 1}"));
  }

  @Test
  void aTransitionRuleAppliesOnlyToUpdates() {
    ok(api.define(
        "properties: {size: {type: integer, x-kubernetes-validations: [{rule: self > oldSelf, message: grow}]}}"));
    ok(api.create(WIDGETS, "spec: {size: 2}"));
    assertThat(api.merge(WIDGETS + "/a", "spec: {size: 1}").object().text("message")).endsWith("grow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"properties: {a: {}}", "properties: {a: {type: string, default: 1}}",
      "properties: {a: {type: string, pattern: '((a{1000}){1000}){1000}'}}", "anyOf: [{type: string}]",
      "x-kubernetes-validations: [{rule: \"'a'.matches('((a{1000}){1000}){1000}')\"}]",
      "properties: {a: {type: string}}, x-kubernetes-validations: [{rule: self.b == 1}]"})
  void aBadSchemaIsRefused(String schema) {
    assertThat(api.define(schema).code()).isEqualTo(422);
  }

  @Test
  void aConversionHookTranslatesBetweenVersions() {
    ok(api.define("properties: {size: {type: integer}}"));
    api.server.hooks().conversion("widgets.example.com", (widget, version) -> {
      long size = widget.object("spec").integer("size", 0);
      return widget.withPath(Json.of(version.endsWith("v2") ? size * 10 : size / 10), "spec", "size");
    });
    assertThat(ok(api.create(WIDGETS.replace("v1", "v2"), "spec: {size: 30}")).get("spec"))
        .isEqualTo(object("size: 30"));
    assertThat(ok(api.get(WIDGETS + "/a")).get("spec")).isEqualTo(object("size: 3"));
  }

  @Test
  void aConversionWebhookWithNoHookFailsByName() {
    ok(api.define("properties: {}"));
    ok(api.merge(Api.DEFINITIONS + "/widgets.example.com",
        "spec: {conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], "
            + "clientConfig: {service: {namespace: a, name: b}}}}}"));
    ok(api.create(WIDGETS, ""));
    assertThat(api.get(WIDGETS.replace("v1", "v2") + "/a").code()).isEqualTo(501);
  }
}
