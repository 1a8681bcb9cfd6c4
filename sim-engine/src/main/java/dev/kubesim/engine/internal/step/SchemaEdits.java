package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sets a field of a custom resource's spec to a value that its CRD allows. */
final class SchemaEdits {
  private static final int TRIES = 16;

  private final Session session;

  SchemaEdits(Session session) {
    this.session = session;
  }

  void edit(Step.Edit step) {
    session.each(step.target(), address -> {
      SortedMap<String, JsonObject> fields = new TreeMap<>();
      collect("spec", schemaOf(address.type()), fields);
      for (String wanted : step.fields()) {
        if (fields.keySet().stream().noneMatch(path -> isWithin(path, wanted))) {
          throw new Refusal(address.type().kind() + " has no field " + wanted + "; it has " + fields.keySet());
        }
      }
      List<String> paths = fields.keySet().stream()
          .filter(path -> step.fields().isEmpty() || step.fields().stream().anyMatch(it -> isWithin(path, it)))
          .toList();
      // Later choices stand in for one that a CEL rule, or a field that is required beside it, rules out.
      for (int tried = 1;; tried++) {
        long choice = step.choice() + tried - 1L;
        String path = paths.get((int) (choice % paths.size()));
        Json value = value(Objects.requireNonNull(fields.get(path)), choice / paths.size());
        try {
          session.set("sets " + path + " of " + address + " to " + value, address, "kubectl-edit", value,
              path.split("\\.", -1));
          return;
        } catch (Refusal refusal) {
          if (tried == TRIES || !refusal.reason().equals("Invalid")) {
            throw refusal;
          }
        }
      }
    });
  }

  private static boolean isWithin(String path, String wanted) {
    return (path + ".").startsWith(wanted.replaceFirst("^\\.", "") + ".");
  }

  /** Reads {@code number} as digits, each in the base that a draw asks for. */
  private static Json value(JsonObject schema, long number) {
    long[] rest = {number};
    return new SchemaValues(bound -> {
      int digit = (int) (rest[0] % bound);
      rest[0] /= bound;
      return digit;
    }).of(schema);
  }

  private JsonObject schemaOf(ResourceType type) {
    JsonObject schema = session.read(Address.of(session.type("crd"), "", type.plural() + "." + type.group()))
        .map(definition -> SchemaValues.specOf(definition, type.version())).orElse(JsonObject.EMPTY);
    if (schema.object("properties").isEmpty()) {
      throw new Refusal("\"edit\" needs a CRD that lists the fields of its spec, and " + type.kind() + " has none");
    }
    return schema;
  }

  private static void collect(String path, JsonObject schema, Map<String, JsonObject> fields) {
    JsonObject properties = schema.object("properties");
    if (properties.isEmpty() || properties.names().stream().anyMatch(name -> name.contains("."))) {
      fields.put(path, schema);
    } else {
      properties.names().forEach(name -> collect(path + "." + name, properties.object(name), fields));
    }
  }
}
