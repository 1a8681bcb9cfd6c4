package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

/** Whatever a client sends, the server answers, and what it keeps stays consistent. */
class RequestProperties {
  private static final String PROTOBUF = "application/vnd.kubernetes.protobuf";
  private static final List<Json> ODDITIES =
      ((JsonArray) Api.value("[null, '', a, -1, 1.5, true, [], [{}], {}, {a: b}]")).items();

  /** Any value of the schema, now and then with something of the wrong type in it. */
  private static Json draw(Schema schema, Choices choices, int depth) {
    if (depth > 0 && choices.chance(0.01)) {
      return choices.oneOf(ODDITIES);
    }
    return switch (schema.type()) {
      case OBJECT -> {
        JsonObject.Builder object = JsonObject.builder();
        for (String name : schema.isOpen() ? List.of("a", "cpu") : schema.properties().keySet()) {
          if (!name.matches("kind|apiVersion|metadata") && choices.chance(1.0 / (1 + depth * depth / 2.0))) {
            object.put(name, draw(schema.field(name), choices, depth + 1));
          }
        }
        yield object.build();
      }
      case LIST -> JsonArray.of(draw(schema.element(), choices, depth));
      case INT32, INT64, DOUBLE, INT_OR_STRING, QUANTITY -> Json.of(choices.below(3));
      case BOOLEAN -> Json.of(choices.chance(0.5));
      case TIME, MICRO_TIME -> Json.of("2030-01-01T00:00:00.000000Z");
      case BYTES -> Json.of("AA==");
      default -> Json.of(choices.oneOf(List.of("a", "", "In", "None")));
    };
  }

  @Property(tries = 600, seed = "1")
  void anyObjectOfAnyKindIsAnsweredAndWhatIsStoredCanBeSentBack(@ForAll long seed) {
    Api api = new Api();
    Choices choices = Choices.of(seed);
    ResourceType type = choices.oneOf(api.server.types());
    Schema schema = BuiltinResources.REGISTRY.require(type).codec().schema();
    String uri = type.path("default") + "/a";
    for (String patchType : List.of(ApiRequest.APPLY_PATCH, ApiRequest.STRATEGIC_PATCH, ApiRequest.APPLY_PATCH)) {
      JsonObject body = MergePatch.apply((JsonObject) draw(schema, choices, 0), api.manifest(type.path("default"), ""));
      long before = api.server.resourceVersion();
      ApiResponse response = api.server.handle(ApiRequest.patch(uri + "?fieldManager=m", patchType, body));
      if (response.isSuccess()) {
        ok(api.server.handle(
            new ApiRequest("GET", uri, Map.of("accept", "application/json;as=Table;v=v1;g=meta.k8s.io"), Body.NONE)));
        assertThat(ok(api.server.handle(ApiRequest.put(uri, response.object())))).isEqualTo(response.object());
      } else {
        assertThat(api.server.resourceVersion()).isEqualTo(before);
      }
    }
  }

  @Property(tries = 200, seed = "2")
  void aConfigMapHoldsExactlyWhatItsManagersLastApplied(@ForAll @Size(max = 12) List<Long> seeds) {
    Api api = new Api();
    Map<String, List<String>> applied = new HashMap<>();
    for (long seed : seeds) {
      Choices choices = Choices.of(seed);
      List<String> keys = Stream.of("k", "l", "m", "z").filter(key -> key.equals("z") || choices.chance(0.5)).toList();
      String manager = choices.oneOf(List.of("one", "two", "three"));
      applied.put(manager, keys);
      JsonObject result = ok(api.apply(MAPS, manager,
          keys.stream().map(key -> key + ": v").collect(Collectors.joining(",", "data: {", "}"))));
      assertThat(result.object("data").names())
          .hasSameElementsAs(applied.values().stream().flatMap(List::stream).toList());
    }
  }

  @Property(tries = 300, seed = "3")
  void protobufReadsAsWrittenAndSurvivesDamage(@ForAll @Size(max = 40) byte[] value, @ForAll int place,
      @ForAll byte damage) {
    ByteString entry = field(1, ByteString.copyFromUtf8("k")).concat(field(2, ByteString.copyFrom(value)));
    ByteString message = field(1, field(1, ByteString.copyFromUtf8("a"))).concat(field(3, entry));
    byte[] body = ByteString.copyFromUtf8("k8s\0").concat(field(2, message)).toByteArray();
    assertThat(ok(new Api().send("POST", MAPS, PROTOBUF, body)).at("binaryData", "k"))
        .isEqualTo(Json.of(Base64.getEncoder().encodeToString(value)));
    body[Math.floorMod(place, body.length)] = damage;
    assertThat(new Api().send("POST", MAPS, PROTOBUF, body).code()).isIn(201, 400, 422);
  }

  private static ByteString field(int number, ByteString content) {
    return UnknownFieldSet.newBuilder()
        .addField(number, UnknownFieldSet.Field.newBuilder().addLengthDelimited(content).build())
        .build().toByteString();
  }
}
