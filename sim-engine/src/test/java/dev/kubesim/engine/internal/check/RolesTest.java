package dev.kubesim.engine.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesTest {
  private static JsonObject named(String name) {
    return JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name");
  }

  @ParameterizedTest
  @CsvSource({"a-2, a-0 a-1 a-2, true", "a-1, a-0 a-1 a-2, false", "a-3, a-1 a-2 a-3, true", "a-2, a-1 a-2 a-3, false",
      "a-2, a-0 a-1 a-2 b-7, true", "a-3, a-0 a-1 a-2 a-3, false", "a-7, a-5 a-6 a-7, false",
      "a-z, a-x a-y a-z, false"})
  void afterThreeReplicasOnlyTheThirdIndexIsPastTwo(String child, String siblings, boolean isPast) {
    assertThat(Roles.isNumberedPast(named(child), 2, Stream.of(siblings.split(" ")).map(RolesTest::named).toList(), 3))
        .isEqualTo(isPast);
  }
}
