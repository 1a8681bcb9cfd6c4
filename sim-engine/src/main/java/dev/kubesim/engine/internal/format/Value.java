package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.secret.SecretValues;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A part of a YAML or JSON document. Asking it for a type that it does not have fails with its file and line. */
public sealed interface Value {
  Place place();

  /** Where a value stands, and what an error calls it. */
  record Place(Origin origin, String label) {
    static Place document(Origin origin) {
      return new Place(origin, "the document");
    }

    static Place field(Origin origin, String key) {
      return new Place(origin, Wording.quote(key));
    }

    Place item(Origin itemOrigin) {
      return new Place(itemOrigin, "an entry of " + label);
    }
  }

  /** Keeps both readings of a scalar: {@code 1.10} is that text in a process's environment, and 1.1 in a manifest. */
  record Scalar(String written, Json json, Place place) implements Value {}

  record Sequence(List<Value> items, Place place) implements Value {}

  /** Fields by their keys as written. */
  record Mapping(Map<String, Field> fields, Place place) implements Value {}

  /** A mapping's value, with its key as kubectl reads it, which for {@code on} is {@code true}. */
  record Field(String jsonKey, Value value) {}

  default Origin origin() {
    return place().origin();
  }

  default BadScenarioException error(String problem) {
    return new BadScenarioException(origin(), problem);
  }

  default BadScenarioException mustBe(String expected) {
    String found = switch (this) {
      case Scalar scalar when scalar.isNull() -> "empty";
      // A file that is all one word is likelier a token than a manifest.
      case Scalar _ when place().equals(Place.document(origin())) -> "text";
      case Scalar scalar when scalar.json() instanceof Json.Text -> Wording.quote(scalar.written());
      case Scalar scalar -> scalar.written();
      case Sequence _ -> "a list";
      case Mapping _ -> "a mapping";
    };
    return error(place().label() + " must be " + expected + ", but is " + found);
  }

  /** Makes something whose constructor may refuse, and puts the refusal at this value. */
  default <T> T making(Supplier<T> maker) {
    try {
      return maker.get();
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  /** Reads this value, and masks its secret values in the message about any mistake. */
  default <T> T masking(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BadScenarioException e) {
      throw SecretValues.in(asTexts()).mask(Set.of()).apply(e);
    }
  }

  /** With every scalar as it was written, which cannot fail. */
  private Json asTexts() {
    return switch (this) {
      case Scalar scalar -> Json.of(scalar.written());
      case Sequence sequence -> new JsonArray(sequence.items().stream().map(Value::asTexts).toList());
      case Mapping mapping -> {
        JsonObject.Builder fields = JsonObject.builder();
        mapping.fields().forEach((key, field) -> fields.put(key, field.value().asTexts()));
        yield fields.build();
      }
    };
  }

  default boolean isNull() {
    return this instanceof Scalar scalar && scalar.json() instanceof Json.Null;
  }

  /** A field, if this is a mapping that has it. As in Kubernetes, an empty value counts as left out. */
  default Optional<Value> find(String key) {
    Field field = this instanceof Mapping mapping ? mapping.fields().get(key) : null;
    return Optional.ofNullable(field).map(Field::value).filter(value -> !value.isNull());
  }

  /** A field's text, or "" if it has none. */
  default String peek(String key) {
    return find(key).orElse(null) instanceof Scalar scalar ? scalar.written() : "";
  }

  default Value require(String key) {
    return find(key).orElseThrow(() -> error(place().label() + " needs " + Wording.quote(key)));
  }

  default Mapping asMapping() {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw mustBe("a mapping");
  }

  /** This mapping, which may have no keys but the given ones. */
  default Mapping withOnly(List<String> keys) {
    asMapping().fields().forEach((key, field) -> {
      if (!keys.contains(key)) {
        throw field.value().error(Wording.unknown("key", key, keys));
      }
    });
    return asMapping();
  }

  default Mapping withOnly(Keys keys) {
    return withOnly(keys.names());
  }

  /** The one of {@code keys} that this mapping has. */
  default String oneOf(List<String> keys) {
    List<String> present = keys.stream().filter(asMapping().fields()::containsKey).toList();
    if (present.size() == 1) {
      return present.getFirst();
    }
    String choice = place().label() + " needs exactly one of " + String.join(", ", keys);
    throw error(present.isEmpty() ? choice : choice + ", but has " + String.join(" and ", present));
  }

  default List<Value> asList() {
    if (this instanceof Sequence sequence) {
      return sequence.items();
    }
    throw mustBe("a list");
  }

  /** The entries of a list field, which may be left out. */
  default List<Value> list(String key) {
    return find(key).map(Value::asList).orElse(List.of());
  }

  /** Any scalar, as written. */
  default String asWritten() {
    if (this instanceof Scalar scalar) {
      return scalar.written();
    }
    throw mustBe("text");
  }

  /** A scalar that is not empty, as written. */
  default String asText() {
    if (isNull() || asWritten().isBlank()) {
      throw mustBe("some text");
    }
    return asWritten();
  }

  /** A scalar that JSON would have in quotes. */
  default String asString() {
    if (this instanceof Scalar(_, Json.Text(String text), _)) {
      return text;
    }
    throw mustBe("text");
  }

  /** The choice whose label this is. */
  default <T> T asOneOf(List<T> choices, Function<T, String> label) {
    return choices.stream().filter(choice -> label.apply(choice).equals(asString())).findFirst()
        .orElseThrow(() -> mustBe("one of " + String.join(", ", choices.stream().map(label).toList())));
  }

  default int asInt(int min, int max) {
    return (int) asLong(min, max);
  }

  default long asLong(long min, long max) {
    if (this instanceof Scalar(_, Json.Int(long number), _) && number >= min && number <= max) {
      return number;
    }
    throw mustBe("a whole number from " + min + " to " + max);
  }

  default int asCount() {
    return asInt(0, Integer.MAX_VALUE);
  }

  default boolean asBoolean() {
    if (this instanceof Scalar(_, Json.Bool(boolean flag), _)) {
      return flag;
    }
    throw mustBe("true or false");
  }

  default JsonObject asObject() {
    Map<String, Json> fields = new LinkedHashMap<>();
    asMapping().fields().values().forEach(field -> fields.put(field.jsonKey(), field.value().asJson()));
    return JsonObject.copyOf(fields);
  }

  default Json asJson() {
    return switch (this) {
      case Scalar(_, Json.Real(double number), _) when !Double.isFinite(number) -> throw mustBe("a finite number");
      case Scalar scalar -> scalar.json();
      case Sequence sequence -> new JsonArray(sequence.items().stream().map(Value::asJson).toList());
      case Mapping _ -> asObject();
    };
  }
}
