package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.values.CelByteString;
import dev.cel.common.values.NullValue;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives JSON the types that its schema has in CEL. */
final class CelValues {
  private static final Set<String> KEYWORDS = Set.of("true", "false", "null", "in", "as", "break", "const", "continue",
      "else", "for", "function", "if", "import", "let", "loop", "package", "namespace", "return", "var", "void",
      "while");

  private CelValues() {}

  static Object of(Json value, @Nullable Structure node) {
    if (value instanceof JsonObject object) {
      return fields(object, node);
    }
    if (value instanceof JsonArray list) {
      return list.items().stream().map(item -> of(item, node == null ? null : node.element())).toList();
    }
    if (value instanceof Json.Text text) {
      return formatted(text.value(), node == null ? "" : node.keywords().text("format"));
    }
    if (value instanceof Json.Int number) {
      return node != null && node.type().equals("number") ? (Object) (double) number.value() : (Object) number.value();
    }
    if (value instanceof Json.Real number) {
      return number.value();
    }
    return value instanceof Json.Bool bool ? bool.value() : NullValue.NULL_VALUE;
  }

  private static Map<String, Object> fields(JsonObject object, @Nullable Structure node) {
    Map<String, Object> fields = new LinkedHashMap<>();
    object.fields().forEach((name, value) -> {
      boolean declared = node != null && node.properties().containsKey(name);
      if (node != null && node.isResource() && name.equals("metadata")) {
        fields.put(name,
            of(object.object(name).map((key, part) -> key.matches("name|generateName") ? part : null), null));
      } else if (!declared) {
        fields.put(name, of(value, node == null ? null : node.element()));
      } else if (!(value instanceof Json.Null)) {
        Object converted = of(value, node == null ? null : node.field(name));
        fields.put(escape(name), converted);
        if (KEYWORDS.contains(name)) {
          fields.put(name, converted);
        }
      }
    });
    return fields;
  }

  /** The name by which a rule reaches a property. */
  static String escape(String name) {
    return KEYWORDS.contains(name)
        ? "__" + name + "__"
        : name.replace("__", "__underscores__").replace(".", "__dot__").replace("-", "__dash__").replace("/",
            "__slash__");
  }

  private static Object formatted(String text, String format) {
    Optional<?> typed = switch (format) {
      case "date-time" -> Times.parse(text);
      case "date" -> Times.parse(text + "T00:00:00Z");
      case "duration" -> DurationFormat.parse(text);
      case "byte" -> Optional.of(text).filter(digits -> Formats.accepts("byte", digits))
          .map(digits -> CelByteString.of(Base64.getDecoder().decode(digits)));
      default -> Optional.empty();
    };
    return typed.isPresent() ? typed.get() : text;
  }
}
