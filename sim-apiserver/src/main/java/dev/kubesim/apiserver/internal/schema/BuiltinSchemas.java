package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.internal.facts.Facts;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.SimulatorBug;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The schemas of built-in types, each made once for the JVM. */
public final class BuiltinSchemas {
  public static final String META = "io.k8s.apimachinery.pkg.apis.meta.v1.";
  public static final String OBJECT_META = META + "ObjectMeta";
  public static final String EXTENSIONS = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.";
  public static final String CRD_SCHEMA = EXTENSIONS + "JSONSchemaProps";

  private static final Facts TYPES = new Facts("types.txt");
  private static final Map<String, Schema> MADE = new ConcurrentHashMap<>();

  private BuiltinSchemas() {}

  public static Schema named(String name) {
    return MADE.computeIfAbsent(name, BuiltinSchemas::struct);
  }

  public static JsonObject facts(String name) {
    return TYPES.get(name);
  }

  private static Schema struct(String name) {
    JsonObject facts = TYPES.get(name);
    JsonObject fields = facts.object("fields");
    Map<String, Property> properties = new LinkedHashMap<>();
    for (String field : fields.names()) {
      JsonObject about = fields.object(field);
      properties.put(field, new Property(field, about, () -> shape(about)));
    }
    return Schema.object(name, properties, null, isAtomic(facts));
  }

  private static boolean isAtomic(JsonObject facts) {
    return facts.text("mapType").equals("atomic");
  }

  private static Schema shape(JsonObject facts) {
    if (facts.has("ref")) {
      Schema struct = named(facts.text("ref"));
      return facts.has("mapType") ? struct.withAtomic(isAtomic(facts)) : struct;
    }
    return switch (facts.text("type")) {
      case "list" -> Schema.list(shape(facts.object("of")),
          !facts.text("listType").equals("map") && !facts.text("listType").equals("set"),
          facts.array("listKeys").texts());
      case "map" -> Schema.object("", Map.of(), shape(facts.object("of")), isAtomic(facts));
      default -> Schema.scalar(scalar(facts.text("type")));
    };
  }

  private static Schema.Type scalar(String type) {
    return switch (type) {
      case "string" -> Schema.Type.STRING;
      case "byte" -> Schema.Type.BYTES;
      case "int32" -> Schema.Type.INT32;
      case "int64" -> Schema.Type.INT64;
      case "double" -> Schema.Type.DOUBLE;
      case "boolean" -> Schema.Type.BOOLEAN;
      case "quantity" -> Schema.Type.QUANTITY;
      case "time" -> Schema.Type.TIME;
      case "microTime" -> Schema.Type.MICRO_TIME;
      case "intOrString" -> Schema.Type.INT_OR_STRING;
      case "raw", "any" -> Schema.Type.RAW;
      case "schemaOrOther" -> Schema.Type.SCHEMA_OR_OTHER;
      default -> throw new SimulatorBug("the facts name an unknown type: " + type);
    };
  }
}
