package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Values;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The steps of a {@code generate}, in which {@code $(NAME)} stands for a value that each run draws. */
public final class Templates {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\((\\w+)\\)");

  private static final int EDIT_CHOICES = 100_000;

  private Templates() {}

  static Step.Generate read(Value settings, ManifestReader manifests, Origin origin) {
    SortedMap<String, Values> values = new TreeMap<>();
    settings.find("values").ifPresent(all -> all.asMapping().fields().forEach((name, field) -> {
      if (!settings.require("steps").asJson().toString().contains("$(" + name + ")") || !name.matches("\\w+")) {
        throw field.value().error("no step uses " + Wording.quote("$(" + name + ")"));
      }
      values.put(name, values(field.value()));
    }));
    List<JsonObject> steps =
        settings.list("steps").stream().map(step -> template(drawingEdits(step, values), values, manifests)).toList();
    Optional<Values.Range> count = settings.find("count").map(Templates::range);
    return settings.making(() -> new Step.Generate(steps, Collections.unmodifiableSortedMap(values), count, origin));
  }

  /** An {@code edit} that does not give its {@code choice} has it drawn. */
  private static Value drawingEdits(Value step, Map<String, Values> values) {
    Value edit = step.find("edit").filter(given -> given.find("choice").isEmpty()).orElse(null);
    if (edit == null) {
      return step;
    }
    values.putIfAbsent("editChoice", new Values.Range(0, EDIT_CHOICES - 1));
    JsonObject settings =
        edit instanceof Value.Mapping ? edit.asObject() : JsonObject.EMPTY.with("target", edit.asJson());
    return ScenarioDocument.value(step.asObject().with("edit", settings.with("choice", "$(editChoice)")), step.origin(),
        "a step");
  }

  private static Values values(Value value) {
    String form = value.withOnly(Grammar.VALUES).oneOf(List.of("range", "oneOf"));
    Value given = value.require(form);
    return form.equals("range")
        ? range(given)
        : given.making(() -> new Values.OneOf(given.asList().stream().map(Value::asJson).toList()));
  }

  private static Values.Range range(Value value) {
    List<Value> ends = value instanceof Value.Scalar ? List.of(value, value) : value.asList();
    if (ends.size() != 2) {
      throw value.mustBe("a number, or the lowest and the highest, such as [1, 5]");
    }
    return value.making(() -> new Values.Range(ends.getFirst().asInt(Integer.MIN_VALUE, Integer.MAX_VALUE),
        ends.getLast().asInt(Integer.MIN_VALUE, Integer.MAX_VALUE)));
  }

  /** Tries the step with each choice and each end of a range, so that a mistake shows before any run. */
  private static JsonObject template(Value step, SortedMap<String, Values> values, ManifestReader manifests) {
    for (String verb : List.of("generate", "enable", "disable", "replaceController")) {
      if (step.find(verb).isPresent()) {
        throw step.error("a \"generate\" cannot hold " + Wording.quote(verb));
      }
    }
    List<String> names = namesIn(step.asJson(), values);
    if (names.isEmpty()) {
      return new StepWriter((_, list) -> JsonArray.copyOf(list.stream().map(Manifest::object).toList())).write("",
          StepReader.read(step, manifests));
    }
    for (String varied : names) {
      Values options = Objects.requireNonNull(values.get(varied));
      IntStream indexes =
          options instanceof Values.Range ? IntStream.of(0, options.size() - 1) : IntStream.range(0, options.size());
      indexes.forEach(index -> fill(step.asObject(), values,
          names.stream().map(name -> name.equals(varied) ? index : 0).toList(), step.origin()));
    }
    return step.asObject();
  }

  static JsonObject write(Step.Generate generate) {
    JsonObject.Builder values = JsonObject.builder();
    generate.values().forEach((name, options) -> values.put(name, switch (options) {
      case Values.Range range -> JsonObject.EMPTY.with("range", write(range));
      case Values.OneOf oneOf -> JsonObject.EMPTY.with("oneOf", new JsonArray(oneOf.choices()));
    }));
    return JsonObject.EMPTY.with("steps", JsonArray.copyOf(generate.steps())).with("values", values.build())
        .withOptional("count", generate.count().map(Templates::write).orElse(null));
  }

  private static Json write(Values.Range range) {
    return JsonArray.of(Json.of(range.from()), Json.of(range.to()));
  }

  /** The values that a template uses, in the order in which they are drawn. */
  public static List<String> namesIn(Json template, SortedMap<String, Values> values) {
    String text = template.toString();
    return values.keySet().stream().filter(name -> text.contains("$(" + name + ")")).toList();
  }

  /** The step that a template gives, with one index for each of {@link #namesIn}. */
  public static Step fill(JsonObject template, SortedMap<String, Values> values, List<Integer> indexes, Origin origin) {
    Map<String, Json> drawn = new HashMap<>();
    for (String name : namesIn(template, values)) {
      drawn.put(name, Objects.requireNonNull(values.get(name)).get(indexes.get(drawn.size())));
    }
    return StepReader.read(ScenarioDocument.value(substitute(template, drawn), origin, "a generated step"),
        new ManifestReader(new Source.Recorded()));
  }

  /** A text that is one reference takes the value's type. Other names, such as a container's variables, are kept. */
  private static Json substitute(Json json, Map<String, Json> drawn) {
    return switch (json) {
      case JsonObject object -> object.map((_, field) -> substitute(field, drawn));
      case JsonArray array -> array.map(item -> substitute(item, drawn));
      case Json.Text(String text) -> {
        Matcher reference = REFERENCE.matcher(text);
        yield reference.matches()
            ? drawn.getOrDefault(reference.group(1), json)
            : Json.of(reference.replaceAll(found -> Matcher.quoteReplacement(
                switch (drawn.getOrDefault(found.group(1), Json.of(found.group()))) {
                  case Json.Text(String value) -> value;
                  case Json other -> other.toString();
                })));
      }
      default -> json;
    };
  }
}
