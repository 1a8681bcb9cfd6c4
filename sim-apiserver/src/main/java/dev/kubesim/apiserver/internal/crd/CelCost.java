package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The most that an expression could cost on values of a schema, worked out as the real server does. Where that knows no
 * size it fears the worst. This does so only where it was seen to, since refusing a sound CRD is the greater harm.
 */
final class CelCost {
  private static final double TRAVERSAL = 0.1;
  private static final double PATTERN = 0.25;
  private static final double UNKNOWN_SIZE = 0x1p64;

  private final CelAbstractSyntaxTree tree;

  /** What an expression costs, the most items or characters that it gives, and the schema of that value if known. */
  private record Estimate(double cost, double size, @Nullable Structure schema) {
    static Estimate of(double cost, @Nullable Structure schema) {
      return new Estimate(cost, schema == null ? 0 : Sizes.most(schema), schema);
    }

    Estimate item() {
      return of(0, schema == null ? null : schema.element());
    }
  }

  private CelCost(CelAbstractSyntaxTree tree) {
    this.tree = tree;
  }

  static double of(CelAbstractSyntaxTree tree, Structure self) {
    Estimate value = Estimate.of(0, self);
    return new CelCost(tree).estimate(tree.getExpr(), Map.of("self", value, "oldSelf", value)).cost();
  }

  private CelKind kind(CelExpr node) {
    return tree.getType(node.id()).map(CelType::kind).orElse(CelKind.DYN);
  }

  private boolean isText(CelExpr node) {
    return kind(node) == CelKind.STRING || kind(node) == CelKind.BYTES;
  }

  private Estimate estimate(CelExpr node, Map<String, Estimate> scope) {
    Estimate found = switch (node.getKind()) {
      case CONSTANT -> new Estimate(0, kind(node) == CelKind.STRING ? node.constant().stringValue().length() : 0, null);
      case IDENT -> {
        Estimate named = scope.getOrDefault(node.ident().name(), Estimate.of(0, null));
        yield new Estimate(1, named.size(), named.schema());
      }
      case SELECT -> select(node.select(), scope);
      case LIST ->
        new Estimate(10 + costOf(node.list().elements().stream(), scope), node.list().elements().size(), null);
      case MAP -> new Estimate(
          30 + costOf(node.map().entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.value())), scope),
          node.map().entries().size(), null);
      case COMPREHENSION -> loop(node.comprehension(), scope);
      case CALL -> call(node, scope);
      default -> Estimate.of(0, null);
    };
    boolean scalar = EnumSet.of(CelKind.BOOL, CelKind.INT, CelKind.UINT, CelKind.DOUBLE, CelKind.DURATION,
        CelKind.TIMESTAMP).contains(kind(node));
    return scalar ? new Estimate(found.cost(), 1, null) : found;
  }

  private double costOf(Stream<CelExpr> nodes, Map<String, Estimate> scope) {
    return nodes.mapToDouble(node -> estimate(node, scope).cost()).sum();
  }

  private Estimate select(CelExpr.CelSelect select, Map<String, Estimate> scope) {
    Estimate operand = estimate(select.operand(), scope);
    Structure schema = operand.schema();
    Structure field = schema == null
        ? null
        : schema.properties().entrySet().stream().filter(it -> CelValues.escape(it.getKey()).equals(select.field()))
            .map(Map.Entry::getValue).findFirst().orElse(null);
    return Estimate.of(operand.cost() + (select.testOnly() ? 0 : 1), field);
  }

  private Estimate loop(CelExpr.CelComprehension loop, Map<String, Estimate> scope) {
    Estimate range = estimate(loop.iterRange(), scope);
    Map<String, Estimate> inner = new HashMap<>(scope);
    boolean paired = !loop.iterVar2().isEmpty();
    inner.put(loop.iterVar(), paired || kind(loop.iterRange()) == CelKind.MAP ? Estimate.of(0, null) : range.item());
    inner.put(loop.iterVar2(), range.item());
    double each = costOf(Stream.of(loop.loopCondition(), loop.loopStep()), inner);
    return new Estimate(range.cost() + costOf(Stream.of(loop.accuInit(), loop.result()), inner) + range.size() * each,
        range.size(), null);
  }

  private Estimate call(CelExpr node, Map<String, Estimate> scope) {
    CelExpr.CelCall call = node.call();
    List<CelExpr> nodes = Stream.concat(call.target().stream(), call.args().stream()).toList();
    List<Estimate> operands = nodes.stream().map(operand -> estimate(operand, scope)).toList();
    if (operands.isEmpty()) {
      return Estimate.of(1, null);
    }
    Estimate first = operands.get(0);
    Estimate second = operands.size() > 1 ? operands.get(1) : Estimate.of(0, null);
    if (call.function().equals("_?_:_")) {
      return new Estimate(first.cost() + Math.max(second.cost(), operands.get(2).cost()),
          Math.max(second.size(), operands.get(2).size()), null);
    }
    double cost = operands.stream().mapToDouble(Estimate::cost).sum() + work(call.function(), nodes, first, second);
    return switch (call.function()) {
      case "_[_]" -> Estimate.of(cost, first.item().schema());
      case "string" -> new Estimate(cost, kind(nodes.get(0)) == CelKind.INT ? UNKNOWN_SIZE : 0, null);
      case "orValue" -> new Estimate(cost, isText(node) ? UNKNOWN_SIZE : 0, null);
      case "_+_" -> new Estimate(cost, first.size() + second.size(), null);
      case "lowerAscii", "upperAscii", "substring", "trim", "replace", "find", "findAll" ->
        new Estimate(cost, first.size(), null);
      case "split" -> new Estimate(cost,
          nodes.size() > 2 && nodes.get(2).constantOrDefault().getKind() == CelConstant.Kind.INT64_VALUE
              ? Math.max(0, nodes.get(2).constant().int64Value())
              : first.size(),
          null);
      default -> Estimate.of(cost, null);
    };
  }

  private double work(String function, List<CelExpr> nodes, Estimate first, Estimate second) {
    boolean text = isText(nodes.get(0));
    return switch (function) {
      case "_&&_", "_||_" -> 0;
      case "_==_", "_!=_" -> read(Math.min(first.size(), second.size()));
      case "_<_", "_<=_", "_>_", "_>=_" -> text ? read(Math.min(first.size(), second.size())) : 1;
      case "_+_" -> text ? read(first.size() + second.size()) : 1;
      case "@in" -> kind(nodes.get(1)) == CelKind.LIST ? second.size() : 1;
      case "startsWith", "endsWith" -> read(second.size());
      case "contains" -> read(first.size()) * read(second.size());
      case "matches", "find", "findAll" -> read(first.size() + 1) * Math.ceil(second.size() * PATTERN);
      case "lowerAscii", "upperAscii", "substring", "trim", "url", "cidr", "isCIDR", "ip", "isIP", "quantity",
          "isQuantity", "semver", "isSemver" ->
        text ? read(first.size()) : 1;
      case "replace", "split", "ip.isCanonical" -> read(2 * first.size());
      case "join" -> read(first.size() * (first.item().size() + second.size()));
      case "validate" -> read(second.size()) * 32;
      case "isSorted", "sum", "min", "max", "indexOf", "lastIndexOf" ->
        text ? read(first.size()) : first.size() * (1 + read(first.item().size()));
      case "sets.contains", "sets.intersects" -> 1 + first.size() * second.size();
      case "sets.equivalent" -> 1 + 2 * first.size() * second.size();
      default -> 1;
    };
  }

  private static double read(double size) {
    return Math.ceil(size * TRAVERSAL);
  }
}
