package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.json.JsonObject;

/** How large the values of a schema can be. Where it sets no limit, the size of a request does. */
final class Sizes {
  private static final long REQUEST = InputLimits.BODY_BYTES;

  private Sizes() {}

  /** The most items of a list or map, or bytes of a text. */
  static double most(Structure node) {
    JsonObject keywords = node.keywords();
    Structure element = node.element();
    if (element != null) {
      boolean list = node.type().equals("array");
      return (double) keywords.integer(list ? "maxItems" : "maxProperties",
          (REQUEST - 2) / (leastBytes(element) + (list ? 1 : 6)));
    }
    if (!node.type().equals("string") && !keywords.flag(Structure.INT_OR_STRING)) {
      return 0;
    }
    if (keywords.has("maxLength")) {
      return (keywords.text("format").equals("byte") ? 1.0 : 4.0) * (double) keywords.integer("maxLength", 0);
    }
    return (double) keywords.array("enum").texts().stream().mapToLong(String::length).max().orElse(REQUEST - 2);
  }

  /** How many values of the schema fit in a request. */
  static long mostInRequest(Structure node) {
    return REQUEST / (leastBytes(node) + 1);
  }

  private static long leastBytes(Structure node) {
    return switch (node.type()) {
      case "boolean" -> 4;
      case "array" -> 2;
      case "string" -> switch (node.keywords().text("format")) {
        case "duration" -> 3;
        case "date" -> 12;
        case "date-time" -> 21;
        default -> 2;
      };
      case "object" -> {
        long least = 2;
        for (String name : node.keywords().array("required").texts()) {
          Structure field = node.properties().get(name);
          least += field == null || field.keywords().has("default") ? 0 : name.length() + leastBytes(field) + 4;
        }
        yield least;
      }
      default -> 1;
    };
  }
}
