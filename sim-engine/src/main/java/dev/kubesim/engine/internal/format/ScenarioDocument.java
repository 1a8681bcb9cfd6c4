package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Value.Field;
import dev.kubesim.engine.internal.format.Value.Place;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A scenario as one JSON object: the file format, so that one reader serves both, and two more fields for what a file
 * cannot say. {@code origins} maps JSON pointers to files and lines, and {@code faultsNamed} is {@link Faults#named}.
 */
public final class ScenarioDocument {
  private static final String ORIGINS = "origins";
  private static final String FAULTS_NAMED = "faultsNamed";

  private ScenarioDocument() {}

  public static JsonObject write(Scenario scenario) {
    ScenarioWriter writer = new ScenarioWriter();
    JsonObject document = writer.write(scenario);
    Map<String, Json> origins = new LinkedHashMap<>();
    writer.origins().forEach((pointer, origin) -> origins.put(pointer,
        JsonObject.EMPTY.with("file", origin.file()).with("line", origin.line())));
    return document.with(FAULTS_NAMED, scenario.faults().named()).with(ORIGINS, JsonObject.copyOf(origins));
  }

  public static Scenario read(JsonObject document, String source) {
    Origin whole = new Origin(source, 0);
    JsonObject origins = document.object(ORIGINS);
    Value root =
        value(document.without(ORIGINS).without(FAULTS_NAMED), "", Place.document(origin(origins, "", whole)), origins);
    Scenario read;
    try {
      read = ScenarioReader.read(root, new Source.Recorded(), root.origin());
    } catch (BadScenarioException e) {
      // The mistake is in this document, not in the files that it was made from.
      throw new BadScenarioException(whole, e.problem());
    }
    boolean named = document.get(FAULTS_NAMED) instanceof Json.Bool(boolean flag) ? flag : read.faults().named();
    return read.withFaults(new Faults(read.faults().kinds(), named));
  }

  /** A value that is all at one origin. */
  static Value value(Json json, Origin origin, String label) {
    return value(json, "", new Place(origin, label), JsonObject.EMPTY);
  }

  private static Value value(Json json, String pointer, Place place, JsonObject origins) {
    return switch (json) {
      case JsonObject object -> {
        Map<String, Field> fields = new LinkedHashMap<>();
        object.fields().forEach((key, field) -> fields.put(key,
            new Field(key, value(field, pointer + "/" + key,
                Place.field(origin(origins, pointer + "/" + key, place.origin()), key), origins))));
        yield new Value.Mapping(fields, place);
      }
      case JsonArray array -> new Value.Sequence(IntStream.range(0, array.size()).mapToObj(index -> {
        String item = pointer + "/" + index;
        return value(array.items().get(index), item, place.item(origin(origins, item, place.origin())), origins);
      }).toList(), place);
      case Json.Text text -> new Value.Scalar(text.value(), json, place);
      default -> new Value.Scalar(json.toString(), json, place);
    };
  }

  private static Origin origin(JsonObject origins, String pointer, Origin otherwise) {
    return origins.get(pointer) instanceof JsonObject origin
        ? new Origin(origin.text("file"), (int) origin.integer("line", 0))
        : otherwise;
  }
}
