package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the first way in which an applied configuration does not fit its schema. An apply drops nothing quietly. */
final class ShapeCheck {
  private static final String REPEATED = ": duplicate entries for key ";

  private ShapeCheck() {}

  /** As an update is judged, which may repeat an item of a keyed list. */
  static boolean isIllTyped(Json value, Schema schema) {
    String problem = problem(value, schema);
    return problem != null && !problem.contains(REPEATED);
  }

  /** The path and the problem, or null. */
  static @Nullable String problem(Json value, Schema schema) {
    if (value instanceof Json.Null) {
      return null;
    }
    if (value instanceof JsonObject object && schema.type() == Schema.Type.OBJECT) {
      return inFields(object, schema);
    }
    if (value instanceof JsonArray list && schema.type() == Schema.Type.LIST) {
      return inItems(list, schema);
    }
    boolean fits = switch (schema.type()) {
      case OBJECT, LIST -> false;
      case STRING -> value instanceof Json.Text;
      case BOOLEAN -> value instanceof Json.Bool;
      case INT32, INT64, DOUBLE -> value instanceof Json.Int || value instanceof Json.Real;
      case BYTES, QUANTITY, TIME, MICRO_TIME, INT_OR_STRING -> value.depth() == 0;
      case RAW, ANY, SCHEMA_OR_OTHER -> true;
    };
    return fits
        ? null
        : ": expected "
            + schema.type().name().toLowerCase(Locale.ROOT).replaceFirst("int\\d+|double", "numeric (int or float)")
            + ", got " + TypedDecoder.typeName(value);
  }

  private static @Nullable String inFields(JsonObject object, Schema schema) {
    for (int i = 0; i < object.size(); i++) {
      String name = object.nameAt(i);
      String problem = schema.isOpen() || schema.properties().containsKey(name)
          ? problem(object.valueAt(i), schema.field(name))
          : ": field not declared in schema";
      if (problem != null) {
        return "." + name + problem;
      }
    }
    return null;
  }

  private static @Nullable String inItems(JsonArray list, Schema schema) {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < list.size(); i++) {
      Json item = list.items().get(i);
      String step = "i:" + i;
      if (schema.isGranular(list)) {
        step = Parts.step(item, schema);
        if (item instanceof Json.Null || step.equals("k:{}")) {
          return ": element " + i + ": associative list with keys has an element that omits all key fields "
              + schema.listKeys() + " (and doesn't have default values for any key fields)";
        }
        if (!seen.add(step)) {
          return REPEATED + FieldSet.describeStep(step);
        }
      }
      String problem = problem(item, schema.element());
      if (problem != null) {
        return FieldSet.describeStep(step) + problem;
      }
    }
    return null;
  }
}
