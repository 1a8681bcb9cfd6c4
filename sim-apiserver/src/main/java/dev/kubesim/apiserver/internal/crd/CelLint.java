package dev.kubesim.apiserver.internal.crd;

import static dev.cel.common.types.CelKind.BOOL;
import static dev.cel.common.types.CelKind.BYTES;
import static dev.cel.common.types.CelKind.DOUBLE;
import static dev.cel.common.types.CelKind.DURATION;
import static dev.cel.common.types.CelKind.INT;
import static dev.cel.common.types.CelKind.OPAQUE;
import static dev.cel.common.types.CelKind.STRING;
import static dev.cel.common.types.CelKind.TIMESTAMP;
import static dev.cel.common.types.CelKind.UINT;

import dev.cel.bundle.Cel;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelValidationResult;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.DurationLiteralValidator;
import dev.cel.validator.validators.HomogeneousLiteralValidator;
import dev.cel.validator.validators.TimestampLiteralValidator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Kubernetes refuses in an expression that has passed CEL's checker. It has an overload for each type where we
 * have one for all, since this runtime cannot tell a list of one type from a list of another.
 */
final class CelLint {
  private CelLint() {}

  /** Throws {@link IllegalArgumentException} at the first fault. */
  static void check(Cel cel, CelAbstractSyntaxTree tree) {
    CelValidationResult literals = CelValidatorFactory.standardCelValidatorBuilder(cel)
        .addAstValidators(HomogeneousLiteralValidator.newInstance("format"), TimestampLiteralValidator.INSTANCE,
            DurationLiteralValidator.INSTANCE)
        .build().validate(tree);
    if (literals.hasError()) {
      throw new IllegalArgumentException(literals.getErrorString());
    }
    CelNavigableAst.fromAst(tree).getRoot().allNodes().forEach(node -> {
      CelExpr.CelCall call = node.expr().callOrDefault();
      List<CelType> operands = Stream.concat(call.target().stream(), call.args().stream())
          .map(operand -> tree.getType(operand.id()).orElse(SimpleType.DYN)).toList();
      if (!hasOverload(call.function(), operands)) {
        throw new IllegalArgumentException("found no matching overload for '" + call.function() + "'");
      }
    });
  }

  private static boolean hasOverload(String function, List<CelType> operands) {
    return switch (function) {
      case "sum" -> is(item(operands.get(0)), INT, UINT, DOUBLE, DURATION);
      case "min", "max", "isSorted" ->
        is(item(operands.get(0)), INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES);
      case "compareTo", "isGreaterThan", "isLessThan" -> is(operands.get(0), OPAQUE) && is(operands.get(1), OPAQUE);
      case "add", "sub" -> is(operands.get(1), OPAQUE, INT);
      case "containsIP", "containsCIDR" -> is(operands.get(1), OPAQUE, STRING);
      case "reverse" -> false;
      default -> true;
    };
  }

  private static CelType item(CelType list) {
    return list instanceof ListType known && known.hasElemType() ? known.elemType() : SimpleType.DYN;
  }

  private static boolean is(CelType type, CelKind... kinds) {
    return type.kind() == CelKind.DYN || Set.of(kinds).contains(type.kind());
  }
}
