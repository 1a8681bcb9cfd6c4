package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.FieldSelector;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which objects a list, a watch or a delete of a collection is about. Each selected field has its places. */
record ObjectFilter(Resource resource, String namespace, String name, LabelSelector labels, FieldSelector fields,
    Map<String, List<String[]>> paths) {
  static ObjectFilter of(Call call) {
    try {
      FieldSelector fields = FieldSelector.parse(call.target().parameter("fieldSelector"));
      Map<String, List<String[]>> paths = new HashMap<>();
      for (FieldSelector.Term term : fields.terms()) {
        String places = call.resource().strategy().selectableFields().getOrDefault(term.field(), term.field());
        paths.put(term.field(), Stream.of(places.split("\\|", -1)).map(path -> path.split("\\.", -1)).toList());
        if (!isMetadata(term.field(), call.resource())
            && !call.resource().strategy().selectableFields().containsKey(term.field())) {
          throw ApiFailure
              .badRequest(call.resource().isCustom() || !call.resource().strategy().selectableFields().isEmpty()
                  ? "field label not supported: " + term.field()
                  : Json.of(term.field())
                      + " is not a known field selector: only \"metadata.name\", \"metadata.namespace\"");
        }
      }
      return new ObjectFilter(call.resource(), call.target().namespace(), call.target().name(),
          LabelSelector.parse(call.target().parameter("labelSelector")), fields, paths);
    } catch (IllegalArgumentException e) {
      throw ApiFailure.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private static boolean isMetadata(String field, Resource resource) {
    boolean nameOnly = resource.isCustom()
        ? !resource.type().namespaced()
        : List.of("Namespace", "Node").contains(resource.type().kind());
    return field.equals("metadata.name") || (field.equals("metadata.namespace") && !nameOnly);
  }

  boolean hasSelectors() {
    return !labels.isEmpty() || !fields.terms().isEmpty();
  }

  boolean matches(JsonObject object) {
    return (namespace.isEmpty() || namespace.equals(Metadata.namespace(object)))
        && (name.isEmpty() || name.equals(Metadata.name(object))) && labels.matches(Metadata.labels(object))
        && fields.matches(field -> valueOf(object, field));
  }

  /** A built-in field that was left out for being zero still selects as {@code 0} or {@code false}. */
  private String valueOf(JsonObject object, String field) {
    for (String[] path : paths.getOrDefault(field, List.of())) {
      String value = valueAt(object, path);
      if (!value.isEmpty()) {
        return value;
      }
    }
    return "";
  }

  private String valueAt(JsonObject object, String[] path) {
    Json value = object.at(path);
    if (value != null && !(value instanceof Json.Null)) {
      return value instanceof Json.Text text ? text.value() : value.toString();
    }
    Schema schema = resource.isCustom() ? Schema.ANY : resource.codec().schema();
    for (String step : path) {
      schema = schema.field(step);
    }
    return switch (schema.type()) {
      case BOOLEAN -> "false";
      case INT32, INT64 -> "0";
      default -> "";
    };
  }
}
