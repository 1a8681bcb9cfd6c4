package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a value to the OpenAPI keywords of its schema. What an update leaves unchanged is not judged again. */
final class ValueCheck {
  private ValueCheck() {}

  static void check(ValidatedField field, Structure node) {
    Json value = field.value();
    if (value == null || !field.isChanged()) {
      return;
    }
    JsonObject keywords = node.keywords();
    if (!(value instanceof Json.Null && keywords.flag("nullable"))) {
      checkType(field, value, node);
    }
    if (value instanceof JsonObject) {
      object(field, node);
    } else if (value instanceof JsonArray list) {
      list(field, list, node);
    } else if (value instanceof Json.Text) {
      text(field, keywords);
    } else if (value instanceof Json.Int || value instanceof Json.Real) {
      number(field, keywords);
    }
    JsonArray allowed = keywords.array("enum");
    if (!allowed.isEmpty() && (value instanceof Json.Null || !allowed.items().contains(value))) {
      field.unsupported(
          allowed.items().stream().map(each -> each instanceof Json.Text t ? t.value() : each.toString()).toList());
    }
    node.alternatives().forEach((junction, parts) -> junction(field, junction, parts));
  }

  private static void checkType(ValidatedField field, Json value, Structure node) {
    String found = value instanceof Json.Int ? "integer" : TypedDecoder.typeName(value);
    String wanted = node.keywords().flag(Structure.INT_OR_STRING) ? "integer,string" : node.type();
    if (!wanted.isEmpty() && !wanted.contains(found) && !(wanted.equals("number") && found.equals("integer"))) {
      field.holding(found).wrongType(inBody(field, "must be of type " + wanted + ": \"" + found + "\""));
    }
  }

  private static void object(ValidatedField field, Structure node) {
    JsonObject object = field.object();
    size(field, object.size(), node.keywords(), "Properties");
    for (String name : object.names()) {
      Structure child = node.field(name);
      if (child != null) {
        check(field.at(name), child);
      }
    }
    for (String name : node.keywords().array("required").texts()) {
      if (!object.has(name)) {
        field.at(name).required("");
      }
    }
    if (node.keywords().flag(Structure.EMBEDDED)) {
      Stream.of("apiVersion", "kind").map(field::at).filter(ValidatedField::isEmpty)
          .forEach(part -> part.required("must not be empty"));
      MetadataRules.labelsAndAnnotations(field.at("metadata"));
      field.at("metadata").at("name").check(NameRules::pathSegment);
      field.at("kind").checkIfSet(kind -> NameRules.dns1035Label(kind.toLowerCase(Locale.ROOT)));
      field.at("apiVersion").check(
          text -> text.indexOf('/') == text.lastIndexOf('/') ? List.of() : List.of("unexpected GroupVersion string"));
    }
  }

  private static void list(ValidatedField field, JsonArray list, Structure node) {
    size(field, list.size(), node.keywords(), "Items");
    Structure element = node.element();
    boolean unique = List.of("map", "set").contains(node.keywords().text(Structure.LIST_TYPE));
    Set<Json> seen = new HashSet<>();
    Set<Json> repeated = new HashSet<>();
    for (ValidatedField item : node.correlatedItems(field)) {
      if (element != null) {
        check(item, element);
      }
      Json key = unique ? node.keyOf(Objects.requireNonNull(item.value())) : null;
      if (key != null && !seen.add(key) && repeated.add(key)) {
        item.holding(key).duplicate();
      }
    }
  }

  private static void size(ValidatedField field, int size, JsonObject keywords, String unit) {
    if (size > keywords.integer("max" + unit, size)) {
      field.tooMany(size, keywords.integer("max" + unit, 0));
    }
    if (size < keywords.integer("min" + unit, 0)) {
      field.holding(Json.of(size)).invalid(
          inBody(field, "should have at least " + keywords.get("min" + unit) + " " + unit.toLowerCase(Locale.ROOT)));
    }
  }

  private static void text(ValidatedField field, JsonObject keywords) {
    String text = field.text();
    int length = text.codePointCount(0, text.length());
    if (length > keywords.integer("maxLength", length)) {
      field.tooLong(keywords.integer("maxLength", 0));
    } else if (length < keywords.integer("minLength", 0)) {
      field.invalid(inBody(field, "should be at least " + keywords.get("minLength") + " chars long"));
    } else if (keywords.has("pattern") && !Patterns.compile(keywords.text("pattern")).matcher(text).find()) {
      field.invalid(inBody(field, "should match '" + keywords.text("pattern") + "'"));
    }
    if (keywords.has("format") && !Formats.accepts(keywords.text("format"), text)) {
      field.wrongType(inBody(field, "must be of type " + keywords.text("format") + ": " + field.value()));
    }
  }

  private static void number(ValidatedField field, JsonObject keywords) {
    BigDecimal number = decimal(field.value());
    bound(field, number, keywords.get("minimum"), keywords.flag("exclusiveMinimum"), -1);
    bound(field, number, keywords.get("maximum"), keywords.flag("exclusiveMaximum"), 1);
    if (keywords.has("multipleOf")) {
      BigDecimal factor = decimal(keywords.get("multipleOf"));
      if (factor.signum() <= 0 || number.remainder(factor).signum() != 0) {
        field.invalid(inBody(field, "should be a multiple of " + factor));
      }
    }
  }

  private static void bound(ValidatedField field, BigDecimal number, @Nullable Json bound, boolean exclusive,
      int beyond) {
    int side = bound == null ? -beyond : number.compareTo(decimal(bound));
    if (side == beyond || (exclusive && side == 0)) {
      field.invalid(inBody(field,
          "should be " + (beyond < 0 ? "greater" : "less") + " than " + (exclusive ? "" : "or equal to ") + bound));
    }
  }

  private static BigDecimal decimal(@Nullable Json number) {
    return new BigDecimal(String.valueOf(number));
  }

  /** Where no alternative fits, the complaints of the nearest one are reported too. */
  private static void junction(ValidatedField field, String junction, List<Structure> parts) {
    List<List<Cause>> failures = new ArrayList<>();
    for (Structure part : parts) {
      ValidatedField trial = field.formerly(null).trial();
      check(trial, part);
      if (!trial.causes().isEmpty()) {
        failures.add(trial.causes());
      }
    }
    int passed = parts.size() - failures.size();
    String problem = switch (junction) {
      case "allOf" -> failures.isEmpty() ? "" : "must validate all the schemas (allOf)";
      case "anyOf" -> passed > 0 ? "" : "must validate at least one schema (anyOf)";
      case "oneOf" -> passed == 1 ? "" : "must validate one and only one schema (oneOf)";
      default -> passed == 0 ? "" : "must not validate the schema (not)";
    };
    if (!problem.isEmpty()) {
      field.top().holding("").invalid(Json.of(field.path()) + " " + problem);
      if (junction.equals("allOf")) {
        failures.forEach(field.causes()::addAll);
      } else if (passed == 0) {
        field.causes().addAll(Collections.min(failures, Comparator.comparingInt(List::size)));
      }
    }
  }

  private static String inBody(ValidatedField field, String complaint) {
    return field.path() + " in body " + complaint;
  }
}
