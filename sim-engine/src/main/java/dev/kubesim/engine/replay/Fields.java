package dev.kubesim.engine.replay;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An object in a replay file, read strictly: a replay that passed over damage would run some other plan.
 *
 * @param pointer where it is in the file, as a JSON pointer
 */
record Fields(JsonObject json, String pointer) {
  /** A field is missing, or is not what it must be. */
  static final class Damaged extends RuntimeException {
    private final String pointer;

    private Damaged(String pointer, String message) {
      super(message);
      this.pointer = pointer;
    }

    /** The field, or the object that lacks it. */
    String pointer() {
      return pointer;
    }
  }

  Damaged damaged(String name, String wanted) {
    return new Damaged(json.get(name) == null ? pointer : pointer + "/" + name, "\"" + name + "\" must be " + wanted);
  }

  String text(String name) {
    return value(name, Json.Text.class, "text").value();
  }

  boolean flag(String name) {
    return value(name, Json.Bool.class, "true or false").value();
  }

  long number(String name, long most) {
    if (json.get(name) instanceof Json.Int(long value) && value >= 0 && value <= most) {
      return value;
    }
    throw damaged(name, "a whole number from 0 to " + most);
  }

  <T> T oneOf(String name, List<T> choices, Function<T, String> label) {
    return choices.stream().filter(choice -> label.apply(choice).equals(json.text(name))).findFirst()
        .orElseThrow(() -> damaged(name, "one of " + choices.stream().map(label).collect(Collectors.joining(", "))));
  }

  Fields object(String name) {
    return new Fields(value(name, JsonObject.class, "an object"), pointer + "/" + name);
  }

  List<Fields> objects(String name) {
    List<JsonObject> items = items(name, JsonObject.class, "a list of objects");
    return IntStream.range(0, items.size()).mapToObj(i -> new Fields(items.get(i), pointer + "/" + name + "/" + i))
        .toList();
  }

  List<Integer> counts(String name) {
    String wanted = "a list of whole numbers, none negative";
    List<Json.Int> items = items(name, Json.Int.class, wanted);
    if (items.stream().anyMatch(item -> item.value() < 0 || item.value() > Integer.MAX_VALUE)) {
      throw damaged(name, wanted);
    }
    return items.stream().map(item -> (int) item.value()).toList();
  }

  List<Path> paths(String name) {
    String wanted = "a list of paths";
    try {
      return items(name, Json.Text.class, wanted).stream().map(text -> Path.of(text.value())).toList();
    } catch (InvalidPathException e) {
      throw damaged(name, wanted);
    }
  }

  private <T extends Json> List<T> items(String name, Class<T> type, String wanted) {
    List<Json> items = value(name, JsonArray.class, wanted).items();
    if (!items.stream().allMatch(type::isInstance)) {
      throw damaged(name, wanted);
    }
    return items.stream().map(type::cast).toList();
  }

  private <T extends Json> T value(String name, Class<T> type, String wanted) {
    Json value = json.get(name);
    if (!type.isInstance(value)) {
      throw damaged(name, wanted);
    }
    return type.cast(value);
  }
}
