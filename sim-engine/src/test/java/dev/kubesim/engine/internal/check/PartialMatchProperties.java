package dev.kubesim.engine.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartialMatchProperties {
  @ParameterizedTest
  @CsvSource(delimiter = '|', nullValues = "matches", textBlock = """
      {"a": {"b": 1}}               | {"a": {"b": 2}}                         | a.b is 2
      {"a": {"b": 1}}               | {}                                      | a.b is not set
      {"a": 1}                      | {"a": "1"}                              | a is "1"
      {"a": 1.0}                    | {"a": 1}                                | matches
      {"a": {"b": null}}            | {}                                      | matches
      {"a": null}                   | {"a": false}                            | a is false
      {"a": []}                     | {}                                      | matches
      {"a": []}                     | {"a": [1]}                              | a is [1]
      {"a": [1, 1]}                 | {"a": [1, 2]}                           | a is [1,2]
      {"a": [{}, {"b": 1}]}         | {"a": [{"b": 1}, {"b": 2}]}             | matches
      {"a": [{"b": 1, "c": 1}]}     | {"a": [{"b": 1}, {"c": 1}]}             | a is [{"b":1},{"c":1}]
      """)
  void namesTheFirstDifference(String partial, String object, String difference) {
    assertThat(PartialMatch.difference(Json.parseObject(partial), Json.parseObject(object)).orElse(null))
        .isEqualTo(difference);
  }

  @Property(tries = 300, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void anObjectContainsAnyPartOfItselfInAnyOrder(@ForAll("objects") JsonObject object, @ForAll long seed) {
    assertThat(PartialMatch.difference((JsonObject) partOf(object, new Random(seed)), object)).isEmpty();
  }

  @Property(tries = 300, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void itContainsNoPartWithAForeignValueAtAnyDepth(@ForAll("objects") JsonObject object, @ForAll long seed) {
    Random random = new Random(seed);

    assertThat(PartialMatch.difference((JsonObject) spoilt(partOf(object, random), random), object)).isPresent();
  }

  @Provide
  Arbitrary<JsonObject> objects() {
    return objectsOf(values(3));
  }

  /** Few keys and values, so that items of a list often resemble each other. */
  private static Arbitrary<Json> values(int depth) {
    Arbitrary<Json> leaves = Arbitraries.of(Json.of(1), Json.of("1"), Json.of(true), new Json.Real(1.5));
    return depth == 0
        ? leaves
        : Arbitraries.oneOf(leaves, objectsOf(values(depth - 1)),
            values(depth - 1).list().ofMaxSize(4).map(JsonArray::copyOf));
  }

  private static Arbitrary<JsonObject> objectsOf(Arbitrary<Json> values) {
    return Arbitraries.maps(Arbitraries.of("a", "b", "c"), values).ofMaxSize(3).map(fields -> {
      JsonObject object = JsonObject.EMPTY;
      for (Map.Entry<String, Json> field : fields.entrySet()) {
        object = object.with(field.getKey(), field.getValue());
      }
      return object;
    });
  }

  private static Json partOf(Json whole, Random random) {
    if (whole instanceof JsonObject object) {
      JsonObject part = object;
      for (Map.Entry<String, Json> field : object.fields().entrySet()) {
        part = random.nextInt(3) == 0
            ? part.without(field.getKey())
            : part.with(field.getKey(), partOf(field.getValue(), random));
      }
      return part;
    }
    if (whole instanceof JsonArray list && !list.isEmpty()) {
      List<Json> items = new ArrayList<>(list.items());
      Collections.shuffle(items, random);
      return JsonArray.copyOf(items.subList(random.nextInt(items.size()), items.size()))
          .map(item -> partOf(item, random));
    }
    return whole;
  }

  private static Json spoilt(Json part, Random random) {
    String key = List.of("a", "b", "c").get(random.nextInt(3));
    return switch (part) {
      case JsonObject object -> object.with(key, spoilt(object.get(key), random));
      case JsonArray list when !list.isEmpty() -> list.map(item -> spoilt(item, random));
      case null, default -> Json.of("foreign");
    };
  }
}
