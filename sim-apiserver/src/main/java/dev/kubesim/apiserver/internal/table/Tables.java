package dev.kubesim.apiserver.internal.table;

import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Puts objects into a {@code Table}. */
public final class Tables {
  private Tables() {}

  /** {@code include} says what each row carries: {@code None}, {@code Object}, or otherwise the metadata. */
  public static JsonObject of(Resource resource, List<JsonObject> objects, String include, Instant now) {
    if (!List.of("", "None", "Object", "Metadata").contains(include)) {
      throw ApiFailure
          .badRequest("Unable to convert to Table as requested: includeObject: Invalid value: " + Json.of(include));
    }
    String kind = objects.isEmpty() ? resource.type().kind() : objects.get(0).text("kind");
    List<Column> columns = resource.isCustom() && kind.equals(resource.type().kind())
        ? custom(resource.definition())
        : BuiltinColumns.of(kind);
    List<JsonObject> definitions = columns.stream()
        .map(column -> JsonObject.EMPTY.with("name", column.name()).with("type", column.type())
            .with("format", column.format()).with("description", "")
            .with("priority", column.priority()))
        .toList();
    List<JsonObject> rows = new ArrayList<>();
    for (JsonObject object : objects) {
      Row row = new Row(object, now);
      Json carried = switch (include) {
        case "None" -> Json.Null.INSTANCE;
        case "Object" -> object;
        default -> metadataOnly(object);
      };
      rows.add(JsonObject.EMPTY
          .with("cells", new JsonArray(columns.stream().map(column -> column.cell().apply(row)).toList()))
          .withOptional("conditions", kind.equals("Pod") && !resource.isCustom() ? PodColumns.conditions(row) : null)
          .with("object", carried));
    }
    return JsonObject.EMPTY.with("kind", "Table").with("apiVersion", "meta.k8s.io/v1")
        .with("columnDefinitions", JsonArray.copyOf(definitions)).with("rows", JsonArray.copyOf(rows));
  }

  public static JsonObject metadataOnly(JsonObject object) {
    return JsonObject.EMPTY.with("kind", "PartialObjectMetadata").with("apiVersion", "meta.k8s.io/v1").with("metadata",
        object.object("metadata"));
  }

  private static List<Column> custom(JsonObject version) {
    List<Column> columns = new ArrayList<>(List.of(Column.NAME));
    for (JsonObject column : version.array("additionalPrinterColumns").objects()) {
      if (!JsonPath.isKnown(column.text("jsonPath"))) {
        throw ApiFailure.notModelled("the JSONPath " + column.text("jsonPath") + " of a printer column");
      }
      columns.add(
          new Column(column.text("name"), column.text("type"), column.text("format"), column.integer("priority", 0),
              row -> row.all(column.text("jsonPath")).stream().findFirst()
                  .map(value -> cell(value, column.text("type"), row.now())).orElse(Json.Null.INSTANCE)));
    }
    if (columns.size() == 1) {
      columns.add(new Column("Age", "date", Column.AGE.cell()));
    }
    return columns;
  }

  private static Json cell(Json value, String type, Instant now) {
    if (type.equals("string") && !(value instanceof Json.Null)) {
      return Json.of(JsonPath.plain(value));
    }
    if (type.equals("date") && value instanceof Json.Text text) {
      return Json.of(Times.parse(text.value()).map(then -> Row.span(then, now)).orElse("<invalid>"));
    }
    if (type.equals("integer") && value instanceof Json.Real real) {
      return Json.of((long) real.value());
    }
    return TypedDecoder.typeName(value).equals(type.equals("integer") ? "number" : type) ? value : Json.Null.INSTANCE;
  }
}
