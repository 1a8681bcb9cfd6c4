package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSONPath of printer columns: fields, indexes, slices, wildcards, and filters that test a field for a literal. */
public final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile("\\.(?<field>(?:[^.\\[\\]\\\\]++|\\\\.){1,50})"
          + "|\\[(?:'(?<quoted>[^']*)'|(?<index>-?[0-9]{1,9})|\\*"
          + "|(?<from>-?[0-9]{1,9})?:(?<to>-?[0-9]{1,9})?"
          + "|\\?\\( *@(?<subject>(?:\\.[\\w-]++)*+) *(?<operator>[=!]=) *[\"']?(?<literal>[^\"')]*?)[\"']? *\\))\\]");

  private JsonPath() {}

  /** Whether the path has only the forms that {@link #select} knows. */
  public static boolean isKnown(String path) {
    Matcher step = STEP.matcher(path);
    for (int at = 0; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        return false;
      }
    }
    return true;
  }

  /** The values that the path selects. It throws {@link IllegalArgumentException} at a form that it does not know. */
  public static List<Json> select(String path, Json root) {
    List<Json> found = List.of(root);
    Matcher step = STEP.matcher(path);
    for (int at = 0; at < path.length() && !found.isEmpty(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        throw new IllegalArgumentException("cannot read the JSONPath " + path);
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
    int from = bound(step.group("from"), 0, list.size());
    return list.items().subList(from, Math.max(from, bound(step.group("to"), list.size(), list.size()))).stream()
        .filter(item -> step.group("subject") == null || select(step.group("subject"), item).stream()
            .anyMatch(subject -> plain(subject).equals(step.group("literal")) == step.group("operator").equals("==")))
        .toList();
  }

  /** One end of a slice, which counts from the list's end if it is negative. */
  private static int bound(@Nullable String written, int ifAbsent, int size) {
    int index = written == null ? ifAbsent : Integer.parseInt(written);
    return Math.max(0, Math.min(size, index < 0 ? size + index : index));
  }

  /** A string without its quotes, or anything else as JSON. */
  public static String plain(Json value) {
    return value instanceof Json.Text text ? text.value() : value.toString();
  }
}
