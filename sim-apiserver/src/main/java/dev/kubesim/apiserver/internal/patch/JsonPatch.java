package dev.kubesim.apiserver.internal.patch;

import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JSON patch, RFC 6902, with the leniency of the library that Kubernetes uses. */
public final class JsonPatch {
  private static final int MOST_OPERATIONS = 10_000;
  private static final Pattern INDEX = Pattern.compile("[+-]?[0-9]{1,9}");

  private enum Edit {
    ADD, REPLACE, REMOVE
  }

  private Json document;
  private long copiedWeight;
  private String operationName = "";

  private JsonPatch(Json document) {
    this.document = document;
  }

  public static Json apply(JsonObject target, Json patch) {
    if (!(patch instanceof JsonArray operations) || operations.objects().size() != operations.size()) {
      throw ApiFailure.badRequest("error decoding patch: a JSON patch must be an array of objects");
    }
    if (operations.size() > MOST_OPERATIONS) {
      throw ApiFailure.tooLarge("The allowed maximum operations in a JSON patch is " + MOST_OPERATIONS + ", got "
          + operations.size());
    }
    JsonPatch run = new JsonPatch(target);
    operations.objects().forEach(run::perform);
    return run.document;
  }

  private void perform(JsonObject operation) {
    operationName = operation.text("op") + " " + operation.text("path");
    List<String> path = pointer(operation, "path");
    Json given = operation.get("value");
    Json value = given == null ? Json.Null.INSTANCE : given;
    switch (operation.text("op")) {
      case "add" -> edit(path, Edit.ADD, value);
      case "replace" -> edit(path, Edit.REPLACE, value);
      case "remove" -> edit(path, Edit.REMOVE, value);
      case "move" -> {
        Json moved = read(pointer(operation, "from"));
        edit(pointer(operation, "from"), Edit.REMOVE, moved);
        edit(path, Edit.ADD, moved);
      }
      case "copy" -> {
        Json copied = read(pointer(operation, "from"));
        copiedWeight += copied.weight();
        if (copiedWeight > InputLimits.BODY_BYTES) {
          throw refusal("the copies come to more than " + InputLimits.BODY_BYTES + " bytes");
        }
        edit(path, Edit.ADD, copied);
      }
      case "test" -> {
        if (!read(path).equals(value)) {
          throw refusal("test failed");
        }
      }
      default -> throw refusal("unknown operation");
    }
  }

  private List<String> pointer(JsonObject operation, String field) {
    if (!(operation.get(field) instanceof Json.Text text) || !(text.value().isEmpty() || text.value().contains("/"))) {
      throw refusal("its " + field + " is missing or is no JSON pointer");
    }
    return Arrays.stream(text.value().split("/", -1)).skip(1).map(step -> step.replace("~1", "/").replace("~0", "~"))
        .toList();
  }

  /** A missing last field reads as null, so a test for null passes on it. */
  private Json read(List<String> path) {
    Json value = document;
    for (String step : path) {
      value = child(value, step);
    }
    return value;
  }

  private Json child(Json parent, String step) {
    if (parent instanceof JsonArray array) {
      return array.items().get(index(step, array.size()));
    }
    if (parent instanceof JsonObject object) {
      return object.fields().getOrDefault(step, Json.Null.INSTANCE);
    }
    throw refusal("the document is missing the path");
  }

  private void edit(List<String> path, Edit edit, Json value) {
    if (path.size() + value.depth() > InputLimits.DEPTH) {
      throw refusal("exceeded max depth of " + InputLimits.DEPTH);
    }
    if (path.isEmpty() && edit != Edit.REPLACE) {
      throw refusal("the document is missing the path");
    }
    document = path.isEmpty() ? value : edited(document, path, edit, value);
  }

  private Json edited(Json parent, List<String> path, Edit edit, Json value) {
    String step = path.get(0);
    if (path.size() > 1) {
      return put(parent, step, Edit.REPLACE, edited(child(parent, step), path.subList(1, path.size()), edit, value));
    }
    return put(parent, step, edit, edit == Edit.REMOVE ? null : value);
  }

  private Json put(Json parent, String step, Edit edit, @Nullable Json value) {
    // Replacing a field that is missing adds it, which the RFC forbids and the real server allows.
    if (parent instanceof JsonObject object && (value != null || object.has(step))) {
      return object.withOptional(step, value);
    }
    if (!(parent instanceof JsonArray array)) {
      throw refusal("the document is missing the path");
    }
    List<Json> items = new ArrayList<>(array.items());
    if (value == null) {
      items.remove(index(step, items.size()));
    } else if (edit == Edit.ADD) {
      items.add(step.equals("-") ? items.size() : index(step, items.size() + 1), value);
    } else {
      items.set(index(step, items.size()), value);
    }
    return new JsonArray(items);
  }

  /** A negative index counts from the end. */
  private int index(String step, int bound) {
    int index = INDEX.matcher(step).matches() ? Integer.parseInt(step) : bound;
    if (index >= bound || index < -bound) {
      throw refusal("invalid index " + step);
    }
    return index < 0 ? index + bound : index;
  }

  private ApiFailure refusal(String why) {
    return ApiFailure.of(422, "Invalid",
        "the server rejected our request due to an error in our request: " + operationName + ": " + why);
  }
}
