package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.internal.patch.JsonPatch;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.syntax.YamlReader;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Spoils one field of a valid object at a time, and expects the code and causes that kube-apiserver 1.34.3 gave. */
class RecordedValidationTest {
  private static final JsonObject SAMPLES = samples();

  private static JsonObject samples() {
    try (InputStream in = RecordedValidationTest.class.getResourceAsStream("samples.yaml")) {
      return (JsonObject) YamlReader.read(in.readAllBytes(), key -> {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonObject spoilt(JsonObject object, String pointer, String change) {
    JsonObject operation = switch (change) {
      case "remove" -> Api.object("op: remove").with("path", pointer);
      case "repeat" -> Api.object("op: copy").with("from", pointer).with("path", pointer.replaceFirst("[0-9]+$", "-"));
      default -> Api.object(change.startsWith("add ")
          ? "op: add, value: " + change.substring("add ".length())
          : "op: replace, value: " + change).with("path", pointer);
    };
    return (JsonObject) JsonPatch.apply(object, JsonArray.of(operation));
  }

  @ParameterizedTest
  @CsvFileSource(resources = "refusals.txt", delimiter = '|', quoteCharacter = '`')
  void theAnswerIsTheRealServers(String name, String write, String pointer, String change, int code, String causes) {
    Api api = new Api();
    JsonObject sample = SAMPLES.object(name);
    JsonObject valid = MergePatch.apply(Api.object("metadata: {name: a}"), sample.object("object"));
    String collection = api.server.findType(valid.text("apiVersion"), valid.text("kind")).orElseThrow().path("default");
    ApiRequest request = ApiRequest.post(collection, valid);
    if (write.equals("create")) {
      request = ApiRequest.post(collection, spoilt(valid, pointer, change));
    } else if (write.equals("update")) {
      Json version = ok(api.server.handle(request)).at("metadata", "resourceVersion");
      request = ApiRequest.put(collection + "/a",
          spoilt(valid, pointer, change).withPath(version, "metadata", "resourceVersion"));
    } else {
      JsonObject reported = ok(api.server.handle(request)).with("status", sample.object("status"));
      if (write.equals("second status")) {
        reported = ok(api.server.handle(ApiRequest.put(collection + "/a/status", reported)));
      }
      request = ApiRequest.put(collection + "/a/status", spoilt(reported, pointer, change));
    }
    ApiResponse response = api.server.handle(request);
    assertThat(response.code()).isEqualTo(code);
    assertThat(String.join("; ", Api.causes(response).stream().sorted().toList()))
        .isEqualTo(Objects.toString(causes, ""));
  }
}
