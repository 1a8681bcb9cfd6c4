package dev.kubesim.engine.internal.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionProperties {
  private static final String VALUE = "made-up";

  private static JsonObject parsed(String yaml) {
    return (JsonObject) ScenarioParts.parse(yaml.replace("B64", Bytes.base64(VALUE)), new Origin("given", 0));
  }

  private static JsonObject secret(String bytes) {
    return parsed("{apiVersion: v1, kind: Secret, metadata: {name: login}}").withPath(Json.of(Bytes.base64(bytes)),
        "data", "key");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {b: B64}}",
      "patch: {target: secret/a, merge: {data: {b: B64}}}",
      "patch: {target: Secrets, strategic: {stringData: {b: made-up}}}",
      "patch: {target: secret/a, json: [{op: add, path: /data/b, value: B64}]}",
      "patch: {target: secret/a, json: [{op: add, path: /data, value: {b: B64}}]}",
      "matches: {kind: Secret, data: {b: B64}}", "cel: {rule: \"self.data['b'] == 'B64'\", each: Secret}",
      "cel: {rule: \"secrets.all(s, 'B64' != s.data.b)\"}",
      "generate: {values: {p: {oneOf: [made-up]}},"
          + " steps: [{patch: {target: secret/a, merge: {stringData: {b: $(p)}}}}]}",
      "env: {DB_PASSWORD: made-up}", "env: {STRIPE_KEY: made-up}", "env: {PGPASSWORD: {value: made-up}}",
      "env: {JAVA_OPTS: -Xmx1g -Dssl.keyStorePassword=made-up}", "env: {HEADER: 'Authorization: Basic made-up'}",
      "env: {CONFIG: '{\"apiKey\": \"made-up\"}'}", "properties: {db: 'jdbc:h2:mem;user=sa;password=made-up'}",
      "properties: {vault.token: made-up}", "replaceController: {args: [--client-secret, made-up]}",
      "args: ['amqp://ann:made-up@queue']", "args: [ghp_made-up0123456789]", "args: [made-up-x7Kq9Zr2]",
      "{kind: Pod, spec: {containers: [{env: [{name: API_TOKEN, value: made-up}]}]}}",
      "{kind: Database, spec: {adminPassword: made-up}}",
      "{setup: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {b: made-up}}],"
          + " env: {TOKEN: {valueFrom: {configMapKeyRef: {name: a, key: b}}}}}"})
  void aValueIsWithheldAndCanBePutBack(String yaml) {
    JsonObject document = parsed(yaml);

    SavedScenario saved = Redaction.of(SecretValues.in(document), Set.of());

    assertThat(saved.toString()).doesNotContain(VALUE, Bytes.base64(VALUE));
    assertThat(Restoration.from(document, saved)).contains(document);
    assertThat(Restoration.withStandIns(saved).toString()).hasSameSizeAs(document.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"env: {WATCH_NAMESPACE: team-a1, SECRET_NAME: login, AUTH_ENABLED: 'true', LABEL_KEY: tier}",
      "env: {IMAGE: 'quay.io/shop/web:1.2.3-a1b2c3d4', TOKEN_URL: 'https://id.example/token'}",
      "args: [fixed, --leader-elect, --metrics-bind-address=:8080, --token-file, /var/run/token]",
      "{setup: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: registry}}], env: {PULL_SECRET: registry}}",
      "{kind: CustomResourceDefinition, spec: {properties: {password: {type: string}}}}",
      "{kind: ConfigMap, data: {key: value, a: '<withheld 1>'}}"})
  void anOrdinarySettingStays(String yaml) {
    assertThat(Redaction.of(SecretValues.in(parsed(yaml)), Set.of()))
        .isEqualTo(new SavedScenario(parsed(yaml).toString(), List.of(), false));
  }

  @Property(tries = 200, seed = "1")
  void anyValueAndAnyTextComeBackAsTheyWere(@ForAll byte[] value, @ForAll String text) {
    String bytes = new String(value, StandardCharsets.ISO_8859_1);
    String copy = Bytes.text(Bytes.of(text)) + "<withheld 1> " + Bytes.base64(bytes);
    JsonObject document = JsonObject.EMPTY.with("setup", JsonArray.of(secret(bytes), JsonObject.EMPTY.with("a", copy)));

    assertThat(Restoration.from(document, Redaction.of(SecretValues.in(document), Set.of()))).contains(document);
  }

  @Test
  void aChecksumIsMaskedOnlyWhereThereAreSecrets() {
    String text = "checksum/login: " + "0f".repeat(32) + " image: web@sha256:" + "0f".repeat(32);

    assertThat(SecretValues.in(secret(VALUE)).mask(Set.of()).apply(text)).startsWith("checksum/login: *** image")
        .endsWith("0f".repeat(32));
    assertThat(SecretValues.in(JsonObject.EMPTY).mask(Set.of()).apply(text)).isEqualTo(text);
  }

  @Test
  void standInsAreEqualWhereTheValuesWere() {
    JsonObject filled = Restoration.withStandIns(Redaction.of(
        SecretValues.in(parsed("{kind: Secret, data: {a: B64, b: b3RoZXJzIQ==}, copy: 'is made-up', pin: 1}")),
        Set.of()));

    String first = Bytes.fromBase64(filled.object("data").text("a")).orElseThrow();
    assertThat(filled.text("copy")).isEqualTo("is " + first);
    assertThat(filled.object("data").text("b")).isNotEqualTo(filled.object("data").text("a"));
  }

  @Property(tries = 200, seed = "1")
  void aValueIsMaskedHoweverItIsWrappedOrCut(
      @ForAll @AlphaChars @Chars({'"', '&', '/', 'é'}) @StringLength(min = 8, max = 40) String value,
      @ForAll @IntRange(max = 130) int offset) {
    Mask mask = SecretValues.in(secret(Bytes.of(value))).mask(Set.of());
    String padding = "-".repeat(offset);

    assertThat(mask.apply(URLEncoder.encode(value, StandardCharsets.UTF_8))).isEqualTo(Mask.HIDDEN);
    assertThat(mask.apply(Json.of(value).toString())).matches("\"?\\*\\*\\*\"?");
    assertThat(mask.apply(Bytes.base64(Bytes.of(padding + value + "!")))).matches("(LS0t)*.{0,3}\\*\\*\\*.{0,6}");
    assertThat(mask.apply(Phrases.shortened(padding + value + "-".repeat(300)))).doesNotContainPattern("[^-*. ]{4}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"controllers: [{main: A, env: 'DB_PASSWORD=made-up'}]",
      "controllers: [{main: A, args: --token made-up}]", "controllers: [{main: A, env: {TOKEN: *made-up}}]",
      "{controllers: [{main: A}], steps: [{patch: {target: secret/a, merge: '{\"data\": {\"a\": \"made-up\"}}'}}]}",
      "{controllers: [{main: A}], always: [{cel: \"secrets.all(s, s.data.a == 'made-up' +)\"}]}",
      "{controllers: [{main: A}], setup: [token.yaml]}", "{controllers: [{main: A}], setup: [cut.json]}"})
  void aMistakeDoesNotQuoteAValue(String spec, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("token.yaml"), VALUE);
    Files.writeString(folder.resolve("cut.json"), "{\"password\": made}");
    Path file = Files.writeString(folder.resolve("a.yaml"),
        "apiVersion: kubesim.dev/v1\nkind: Scenario\nmetadata: {name: a}\nspec:\n  " + spec);

    assertThatThrownBy(() -> ScenarioFiles.read(file)).isInstanceOf(BadScenarioException.class)
        .hasMessageNotContaining("made");
  }
}
