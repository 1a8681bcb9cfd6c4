package dev.kubesim.http.differential;

import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Takes out of answers what may differ between two correct servers. docs/fidelity.md lists it. */
final class Normaliser {
  private static final Pattern UID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final List<String> NUMBERED =
      List.of("resourceVersion", "clusterIP", "clusterIPs", "nodePort", "healthCheckNodePort");

  private static final long EMPTY_WEIGHT = JsonObject.EMPTY.weight();

  private final List<String> seen = new ArrayList<>();

  Json apply(JsonObject body) {
    if (body.text("status").equals("Failure")) {
      List<String> causes = body.object("details").array("causes").objects().stream()
          .map(cause -> cause.text("field") + ": " + cause.text("reason")).distinct().sorted().toList();
      boolean worded = body.text("reason").matches("NotFound|AlreadyExists|Conflict") && causes.size() < 2
          && !body.text("message").contains("StorageError");
      return JsonObject.EMPTY.with("reason", body.text("reason")).with("causes", JsonArray.ofTexts(causes))
          .with("message", worded ? numberUids(body.text("message")) : "");
    }
    return value("",
        body.has("items") ? body.with("metadata", body.object("metadata").without("resourceVersion")) : body);
  }

  private Json value(String key, Json value) {
    if (value instanceof JsonObject object) {
      return object.sorted()
          .map((name, inner) -> key.equals("metadata") && inner.weight() <= EMPTY_WEIGHT ? null : value(name, inner));
    }
    if (value instanceof JsonArray list) {
      return list.map(item -> value(key, item));
    }
    String text = JsonPath.plain(value);
    if (NUMBERED.contains(key) && !text.equals("None")) {
      return Json.of(number(key.charAt(0) + text));
    }
    if (Times.parse(text).isPresent() || (key.equals("continue") && !text.isEmpty())) {
      return Json.of("<any>");
    }
    return value instanceof Json.Text ? Json.of(numberUids(text)) : value;
  }

  private String numberUids(String text) {
    return UID.matcher(text).replaceAll(uid -> number(uid.group()));
  }

  /** Equal values get equal numbers, so a needless revision or a changed address still shows. */
  private String number(String value) {
    if (!seen.contains(value)) {
      seen.add(value);
    }
    return "<" + seen.indexOf(value) + ">";
  }
}
