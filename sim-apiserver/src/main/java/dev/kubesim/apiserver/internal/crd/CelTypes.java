package dev.kubesim.apiserver.internal.crd;

import com.google.common.collect.ImmutableCollection;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.bundle.Cel;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OptionalType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks expressions against the types that one schema gives {@code self}. Rules still run on dynamic values. */
@SuppressWarnings("Immutable") // CEL wants its providers marked as unchanging. Ours changes only as it is made.
final class CelTypes implements CelTypeProvider {
  private static final JsonObject TEXT = JsonObject.EMPTY.with("type", "string");
  private static final Structure NAMES = new Structure(JsonObject.EMPTY.with("type", "object").with("properties",
      JsonObject.EMPTY.with("name", TEXT).with("generateName", TEXT)), false);

  private final Map<String, CelType> structs = new LinkedHashMap<>();
  private final Cel compiler;

  CelTypes(Structure self, boolean optionalOldSelf) {
    CelType type = typeOf(self, "selfType");
    compiler = CelLibrary.builder().setTypeProvider(this).addVar("self", type)
        .addVar("oldSelf", optionalOldSelf ? OptionalType.create(type) : type).build();
  }

  /** Throws {@link IllegalArgumentException} if the expression misuses a value, or gives the wrong type. */
  void check(String expression, CelType wanted) {
    CelAbstractSyntaxTree tree = compile(expression);
    CelLint.check(compiler, tree);
    CelType result = tree.getResultType();
    if (!result.equals(wanted) && !result.equals(SimpleType.DYN)) {
      throw new IllegalArgumentException("cel expression must evaluate to a " + wanted.name());
    }
  }

  CelAbstractSyntaxTree compile(String expression) {
    try {
      return compiler.compile(expression).getAst();
    } catch (CelValidationException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private CelType typeOf(@Nullable Structure node, String name) {
    if (node == null || node.keywords().flag(Structure.INT_OR_STRING)) {
      return SimpleType.DYN;
    }
    return switch (node.type()) {
      case "integer" -> SimpleType.INT;
      case "number" -> SimpleType.DOUBLE;
      case "boolean" -> SimpleType.BOOL;
      case "string" -> switch (node.keywords().text("format")) {
        case "date", "date-time" -> SimpleType.TIMESTAMP;
        case "duration" -> SimpleType.DURATION;
        case "byte" -> SimpleType.BYTES;
        default -> SimpleType.STRING;
      };
      case "array" -> ListType.create(typeOf(node.element(), name + ".@idx"));
      case "object" -> node.element() == null
          ? struct(node, name)
          : MapType.create(SimpleType.STRING, typeOf(node.element(), name + ".@elem"));
      default -> SimpleType.DYN;
    };
  }

  private CelType struct(Structure node, String name) {
    Map<String, CelType> fields = new LinkedHashMap<>();
    node.properties().forEach((field, schema) -> {
      CelType type = typeOf(schema, name + "." + field);
      fields.put(field, type);
      fields.put(CelValues.escape(field), type);
    });
    if (node.isResource()) {
      fields.put("apiVersion", SimpleType.STRING);
      fields.put("kind", SimpleType.STRING);
      fields.put("metadata", typeOf(NAMES, name + ".metadata"));
    }
    CelType struct =
        StructType.create(name, ImmutableSet.copyOf(fields.keySet()), field -> Optional.ofNullable(fields.get(field)));
    structs.put(name, struct);
    return struct;
  }

  @Override
  public ImmutableCollection<CelType> types() {
    return ImmutableList.copyOf(structs.values());
  }

  @Override
  public Optional<CelType> findType(String name) {
    return Optional.ofNullable(structs.get(name));
  }
}
