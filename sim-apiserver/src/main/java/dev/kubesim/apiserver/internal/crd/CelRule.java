package dev.kubesim.apiserver.internal.crd;

import dev.cel.bundle.Cel;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One compiled expression, run within a budget. Failures are {@link IllegalArgumentException}s. */
@SuppressWarnings("Immutable") // CEL wants listeners to hold no state. Ours counts the cost of one evaluation.
final class CelRule {
  private static final Cel CEL =
      CelLibrary.builder().addVar("self", SimpleType.DYN).addVar("oldSelf", SimpleType.DYN).build();
  private static final Memo<String, CelRule> COMPILED = new Memo<>(1024, text -> new CelRule(CEL, text));

  /** Functions that Kubernetes has and we lack. A rule that uses one is not wrong, so it is not called invalid. */
  private static final Pattern MISSING = Pattern.compile("undeclared reference to '(format|jsonpatch|strings)'");

  private final Set<Long> pairwiseOperands = new HashSet<>();
  private final Set<Long> patternOperands = new HashSet<>();
  private final boolean usesOldSelf;
  private final CelType resultType;
  private final CelRuntime.Program program;

  CelRule(Cel cel, String text) {
    List<CelExpr> nodes;
    try {
      CelAbstractSyntaxTree tree = cel.compile(text).getAst();
      nodes = CelNavigableAst.fromAst(tree).getRoot().allNodes().map(CelNavigableExpr::expr).toList();
      // CEL measures a pattern only after it has compiled it, by when a vast one has used up the heap.
      nodes.stream().map(CelExpr::callOrDefault).filter(call -> call.function().matches("matches|find|findAll"))
          .map(call -> call.args().get(call.target().isPresent() ? 0 : call.args().size() - 1).constantOrDefault())
          .filter(constant -> constant.getKind() == CelConstant.Kind.STRING_VALUE)
          .forEach(constant -> Patterns.compile(constant.stringValue()));
      program = cel.createProgram(tree);
      resultType = tree.getResultType();
    } catch (CelValidationException | CelEvaluationException e) {
      Matcher missing = MISSING.matcher(String.valueOf(e.getMessage()));
      if (missing.find()) {
        throw ApiFailure.notModelled("the CEL function " + missing.group(1));
      }
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    usesOldSelf = nodes.stream().anyMatch(node -> node.identOrDefault().name().equals("oldSelf"));
    for (CelExpr node : nodes) {
      CelExpr.CelCall call = node.callOrDefault();
      if (call.function().equals("matches")) {
        patternOperands.add(call.args().get(call.args().size() - 1).id());
      } else if (call.function().startsWith("sets.") || call.function().equals("distinct")) {
        Stream.concat(call.target().stream(), call.args().stream())
            .forEach(operand -> pairwiseOperands.add(operand.id()));
      }
    }
  }

  /** A CRD's rule, over {@code self} and {@code oldSelf}. */
  static CelRule compile(String text) {
    return COMPILED.get(text);
  }

  CelType resultType() {
    return resultType;
  }

  boolean usesOldSelf() {
    return usesOldSelf;
  }

  Object evaluate(Map<String, Object> variables, CelBudget budget) {
    try {
      return program.trace(variables,
          (node, result) -> {
            budget.charge(node, result, pairwiseOperands.contains(node.id()));
            if (patternOperands.contains(node.id()) && result instanceof String pattern) {
              Patterns.compile(pattern);
            }
          });
    } catch (CelEvaluationException | CelBudget.Spent e) {
      throw new IllegalArgumentException(inGoWords(String.valueOf(e.getMessage())), e);
    }
  }

  /** The commonest failures, in the words that users of the real server search for. */
  static String inGoWords(String message) {
    return message.replaceFirst("^evaluation error( at \\S+)?: ", "")
        .replaceFirst("key '(.*)' is not present in map\\.?", "no such key: $1")
        .replace("/ by zero", "division by zero");
  }
}
