package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Value;
import dev.kubesim.engine.result.SavedScenario;
import dev.kubesim.engine.result.SavedScenario.Withheld;
import java.nio.file.Path;
import java.util.List;

/** What a replay file says of the values that it withholds. */
final class WithheldJson {
  static final String KEY = "withheld";
  static final String VALUES = "values";
  static final String VALUES_IN_TEST = "valuesInTest";
  private static final int LONGEST_BYTES = 8 << 20;
  private static final long MOST_BYTES = 64L << 20;

  private WithheldJson() {}

  /** {@code inTest} says where a Java test's classes have the same values, if it is not empty. */
  static JsonObject write(SavedScenario saved, List<Withheld> inTest) {
    return JsonObject.EMPTY.with("workingFolder", Path.of("").toAbsolutePath().toString())
        .with("failsWithStandIns", saved.failsWithStandIns()).with(VALUES, write(saved.withheld()))
        .withOptional(VALUES_IN_TEST, inTest.isEmpty() ? null : write(inTest));
  }

  private static JsonArray write(List<Withheld> values) {
    return JsonArray.copyOf(values.stream().map(WithheldJson::write).toList());
  }

  private static JsonObject write(Withheld value) {
    return JsonObject.EMPTY.with("place", value.place()).with("encoded", value.encoded()).with("before", value.before())
        .with("after", value.after()).with("length", value.length()).with("isNumber", value.isNumber());
  }

  static SavedScenario read(Value withheld, String list, JsonObject scenario) {
    List<Withheld> values = withheld.require(list).asList().stream()
        .map(value -> new Withheld(value.require("place").asString(), value.require("encoded").asBoolean(),
            size(value, "before"),
            size(value, "after"), size(value, "length"), value.require("isNumber").asBoolean()))
        .toList();
    if (values.stream().mapToLong(Withheld::length).sum() > MOST_BYTES) {
      throw withheld.require(list).mustBe("at most " + (MOST_BYTES >> 20) + " MiB long in all");
    }
    return new SavedScenario(scenario.toString(), values, withheld.require("failsWithStandIns").asBoolean());
  }

  private static int size(Value value, String name) {
    return value.require(name).asInt(0, LONGEST_BYTES);
  }
}
