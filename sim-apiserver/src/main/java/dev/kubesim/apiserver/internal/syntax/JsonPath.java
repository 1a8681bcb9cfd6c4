package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JSONPath of printer columns: fields, indexes, wildcards, and filters that compare a field with a literal. */
public final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile("\\.(?<field>(?:[^.\\[\\\\]++|\\\\.){1,50})|\\['(?<quoted>[^']*)'\\]"
          + "|\\[(?<index>-?[0-9]{1,9})\\]|\\[\\*\\]"
          + "|\\[\\?\\(@(?<subject>[.\\w-]*) *(?<operator>[=!]=) *[\"']?(?<literal>[^\"')]*)[\"']?\\)\\]");

  private JsonPath() {}

  /** The values that the path selects. A path that cannot be read selects none. */
  public static List<Json> select(String path, Json root) {
    List<Json> found = List.of(root);
    Matcher step = STEP.matcher(path);
    for (int at = 0; at < path.length() && !found.isEmpty(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        return List.of();
      }
      found = found.stream().flatMap(value -> children(value, step).stream()).toList();
    }
    return found;
  }

  private static List<Json> children(Json value, Matcher step) {
    String field = step.group("field") == null ? step.group("quoted") : step.group("field").replace("\\", "");
    if (value instanceof JsonObject object) {
      return "*".equals(field)
          ? List.copyOf(object.fields().values())
          : Stream.ofNullable(object.fields().get(field)).toList();
    }
    if (!(value instanceof JsonArray list) || field != null) {
      return List.of();
    }
    if (step.group("index") != null) {
      int index = Integer.parseInt(step.group("index"));
      return index < -list.size() || index >= list.size()
          ? List.of()
          : List.of(list.items().get(Math.floorMod(index, list.size())));
    }
    return list.items().stream()
        .filter(item -> step.group("subject") == null || select(step.group("subject"), item).stream()
            .anyMatch(subject -> plain(subject).equals(step.group("literal")) == step.group("operator").equals("==")))
        .toList();
  }

  /** A string without its quotes, or anything else as JSON. */
  public static String plain(Json value) {
    return value instanceof Json.Text text ? text.value() : value.toString();
  }
}
