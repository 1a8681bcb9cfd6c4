package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What an expression reads of its variables, as far as its syntax shows. A list and its items share a path. */
final class CelUses {
  private static final List<String> UNKNOWN = List.of();
  private static final Set<String> SELECTIONS = Set.of("_[_]", "_[?_]", "_?._");

  private final Set<List<String>> paths = new LinkedHashSet<>();
  private final Set<String> quantified = new TreeSet<>();

  CelUses(CelExpr expression, List<String> variables) {
    Map<String, List<String>> scope = new HashMap<>();
    variables.forEach(name -> scope.put(name, List.of(name)));
    visit(expression, scope);
  }

  List<List<String>> paths() {
    return List.copyOf(paths);
  }

  Set<String> quantified() {
    return quantified;
  }

  /** Gives the path of the expression's value. */
  private List<String> visit(CelExpr expression, Map<String, List<String>> scope) {
    return switch (expression.getKind()) {
      case IDENT -> scope.getOrDefault(expression.ident().name(), UNKNOWN);
      case SELECT -> field(visit(expression.select().operand(), scope), expression.select().field());
      case CALL -> call(expression.call(), scope);
      case COMPREHENSION -> comprehension(expression.comprehension(), scope);
      case LIST -> {
        expression.list().elements().forEach(item -> visit(item, scope));
        yield UNKNOWN;
      }
      default -> UNKNOWN;
    };
  }

  private List<String> field(List<String> holder, String name) {
    if (holder.isEmpty()) {
      return UNKNOWN;
    }
    List<String> path = Stream.concat(holder.stream(), Stream.of(name)).toList();
    paths.add(path);
    return path;
  }

  private List<String> call(CelExpr.CelCall call, Map<String, List<String>> scope) {
    call.target().ifPresent(target -> visit(target, scope));
    List<List<String>> arguments = call.args().stream().map(argument -> visit(argument, scope)).toList();
    if (!SELECTIONS.contains(call.function())) {
      return UNKNOWN;
    }
    CelConstant key = call.args().get(1).constantOrDefault();
    return switch (key.getKind()) {
      case STRING_VALUE -> field(arguments.get(0), key.stringValue());
      case INT64_VALUE -> arguments.get(0);
      default -> UNKNOWN;
    };
  }

  private List<String> comprehension(CelExpr.CelComprehension loop, Map<String, List<String>> outer) {
    List<String> range = visit(loop.iterRange(), outer);
    Map<String, List<String>> scope = new HashMap<>(outer);
    scope.put(loop.iterVar(), loop.iterVar2().isEmpty() ? range : UNKNOWN);
    scope.put(loop.iterVar2(), UNKNOWN);
    scope.put(loop.accuVar(), UNKNOWN);
    visit(loop.accuInit(), outer);
    visit(loop.loopStep(), scope);
    if (range.size() == 1 && loop.accuInit().constantOrDefault().equals(CelConstant.ofValue(true))) {
      quantified.add(range.get(0));
    }
    return isFilter(loop) ? range : UNKNOWN;
  }

  /** The macro expands to {@code test ? result + [item] : result}. */
  private static boolean isFilter(CelExpr.CelComprehension loop) {
    CelExpr.CelCall step = loop.loopStep().callOrDefault();
    if (loop.accuInit().getKind() != Kind.LIST || !step.function().equals("_?_:_")) {
      return false;
    }
    List<CelExpr> sum = step.args().get(1).callOrDefault().args();
    return sum.size() == 2 && sum.get(1).listOrDefault().elements().stream()
        .anyMatch(item -> item.identOrDefault().name().equals(loop.iterVar()));
  }
}
