package dev.kubesim.apiserver.internal.crd;

import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import dev.cel.bundle.CelBuilder;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.TypeParamType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Declares functions to CEL's checker and binds them in its runtime. Each class of ours is an opaque type to it. */
@SuppressWarnings("Immutable") // CEL wants its functions marked as holding no state. Ours hold none.
record CelFunctions(CelBuilder builder) {
  /** Stands for one type, the same wherever a declaration names it. */
  static final CelType ANY = TypeParamType.create("T");
  static final CelType TEXTS = ListType.create(STRING);
  private static final Map<Class<?>, CelType> TYPES =
      Map.of(String.class, STRING, Long.class, INT, Boolean.class, SimpleType.BOOL, Object.class, DYN);

  /** A function that reads text or fails, and another that says whether it would succeed. */
  void parser(String name, CelType result, String test, Function<String, Object> parse) {
    function(name, result, List.of(String.class), a -> parse.apply((String) a[0]));
    function(test, SimpleType.BOOL, List.of(String.class), a -> succeeds(() -> parse.apply((String) a[0])));
  }

  static boolean succeeds(Supplier<Object> reading) {
    try {
      return reading.get() != null;
    } catch (IllegalArgumentException unreadable) {
      return false;
    }
  }

  void function(String name, CelType result, List<Class<?>> operands, Function<Object[], Object> body) {
    String id = "kubernetes_global_" + name + operands.size();
    add(name, CelOverloadDecl.newGlobalOverload(id, result, types(operands)), operands, body);
  }

  /** CEL refuses two overloads that it cannot tell apart, so a name has one for each count of dynamic operands. */
  void method(String name, CelType result, List<Class<?>> operands, Function<Object[], Object> body) {
    method(name, result, types(operands), operands, body);
  }

  /** With the operands' types spelt out, where their classes say too little. */
  void method(String name, CelType result, List<CelType> types, List<Class<?>> operands,
      Function<Object[], Object> body) {
    add(name, CelOverloadDecl.newMemberOverload("kubernetes_" + name + operands.size(), result, types), operands, body);
  }

  /** Another overload of one of CEL's own functions, which only a type of its own sets apart from the rest. */
  void conversion(String name, CelType result, CelType from, Class<?> operand, Function<Object, Object> body) {
    String id = "kubernetes_" + name + operand.getSimpleName();
    add(name, CelOverloadDecl.newGlobalOverload(id, result, from),
        List.of(operand), a -> body.apply(a[0]));
  }

  static CelType typeOf(Class<?> values) {
    return TYPES.getOrDefault(values, OpaqueType.create("kubernetes." + values.getSimpleName()));
  }

  private static List<CelType> types(List<Class<?>> operands) {
    return operands.stream().map(CelFunctions::typeOf).toList();
  }

  private void add(String name, CelOverloadDecl overload, List<Class<?>> operands, Function<Object[], Object> body) {
    builder.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(name, overload))
        .addFunctionBindings(CelFunctionBinding.from(overload.overloadId(), operands, body::apply));
  }
}
