package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** One object at one moment, with the ways of reading it that columns share. */
record Row(JsonObject object, Instant now) {
  static final String NONE = "<none>";

  static String or(String text, String ifEmpty) {
    return text.isEmpty() ? ifEmpty : text;
  }

  List<Json> all(String path) {
    return JsonPath.select(path, object);
  }

  /** All the values at the path, joined with commas. */
  String text(String path) {
    return all(path).stream().filter(value -> !(value instanceof Json.Null)).map(JsonPath::plain)
        .collect(Collectors.joining(","));
  }

  long number(String path) {
    return all(path).stream().mapToLong(value -> value instanceof Json.Int number ? number.value() : 0).sum();
  }

  JsonObject part(String path) {
    return all(path).stream().findFirst().orElse(JsonObject.EMPTY) instanceof JsonObject part ? part : JsonObject.EMPTY;
  }

  String selector(String path) {
    return or(LabelSelector.of(part(path)).toString(), NONE);
  }

  String labels(String path) {
    return or(LabelSelector.of(JsonObject.EMPTY.with("matchLabels", part(path))).toString(), NONE);
  }

  String since(String path, String ifMissing) {
    return Times.parse(text(path)).map(then -> span(then, now)).orElse(ifMissing);
  }

  /** As kubectl shows an age: in two units while it is small enough for the second to matter. */
  static String span(Instant from, Instant to) {
    long seconds = Duration.between(from, to).toSeconds();
    long minutes = seconds / 60;
    long hours = minutes / 60;
    long days = hours / 24;
    if (seconds < 120) {
      return seconds < -1 ? "<invalid>" : Math.max(0, seconds) + "s";
    }
    if (minutes < 180) {
      return minutes + "m" + rest(minutes < 10, seconds % 60, "s");
    }
    if (hours < 48) {
      return hours + "h" + rest(hours < 8, minutes % 60, "m");
    }
    return days < 730
        ? days + "d" + rest(days < 8, hours % 24, "h")
        : days / 365 + "y" + rest(days < 365 * 8, days % 365, "d");
  }

  private static String rest(boolean matters, long amount, String unit) {
    return matters && amount > 0 ? amount + unit : "";
  }
}
