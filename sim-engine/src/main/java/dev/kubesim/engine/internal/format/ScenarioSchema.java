package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;

/** The JSON Schema of a scenario file, made from the {@link Grammar} and the records of {@link Step}. */
public final class ScenarioSchema {
  private ScenarioSchema() {}

  public static JsonObject build() {
    JsonObject.Builder verbs = JsonObject.builder();
    StepVerbs.RECORDS.forEach((verb, records) -> verbs.put(verb,
        Types.anyOf(records.stream().flatMap(ScenarioSchema::forms).toArray(JsonObject[]::new))));
    JsonObject step = new Keys(verbs.build(), List.of()).schema().with("minProperties", 1).with("maxProperties", 1);
    return JsonObject.builder().put("$schema", "http://json-schema.org/draft-07/schema#")
        .put("title", "A kubesim scenario")
        .putAll(Grammar.SCENARIO.schema()).put("definitions", JsonObject.EMPTY.with("step", step)).build();
  }

  /** In full, and as {@link StepReader} lets it be shortened to the value of its first key. */
  private static Stream<JsonObject> forms(Class<?> step) {
    RecordComponent first = step.getRecordComponents()[0];
    Keys keys = Stream.of(step.getRecordComponents()).map(StepVerbs::keys).reduce(Keys.NONE, Keys::and);
    if (first.getType() == Origin.class) {
      return Stream.of(keys.schema(), Types.NULL);
    }
    JsonObject alone = keys.properties().object(keys.names().getFirst());
    return first.getType() == Check.class
        ? Stream.of(keys.schema())
        : Stream.of(keys.schema(), first.getName().equals("manifests")
            ? alone.with("required", JsonArray.ofTexts(List.of("kind")))
            : alone);
  }
}
