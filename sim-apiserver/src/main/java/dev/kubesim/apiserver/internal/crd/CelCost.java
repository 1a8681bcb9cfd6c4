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
import java.util.Set;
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
  private static final Set<CelKind> SCALARS =
      EnumSet.of(CelKind.BOOL, CelKind.INT, CelKind.UINT, CelKind.DOUBLE, CelKind.DURATION, CelKind.TIMESTAMP);
  private static final Set<CelKind> SIZED = EnumSet.of(CelKind.STRING, CelKind.BYTES, CelKind.LIST, CelKind.MAP);

  /** What to take for a size that the real server may or may not know. */
  enum Doubt {
    HOPE_FOR_THE_BEST, FEAR_THE_WORST
  }

  private final CelAbstractSyntaxTree tree;
  private final double doubtfulSize;
  private boolean dependsOnOrder;

  /** What an expression costs, the most items or characters that it gives, and the schema of that value if known. */
  private record Estimate(double cost, double size, @Nullable Structure schema) {}

  private CelCost(CelAbstractSyntaxTree tree, Doubt doubt) {
    this.tree = tree;
    this.doubtfulSize = doubt == Doubt.FEAR_THE_WORST ? UNKNOWN_SIZE : 0;
  }

  static double of(CelAbstractSyntaxTree tree, Structure self, Doubt doubt) {
    return new CelCost(tree, doubt).whole(self);
  }

  /** Whether it joins a set or a keyed list to another list, or compares it with any but its own old value. */
  static boolean dependsOnOrder(CelAbstractSyntaxTree tree, Structure self) {
    CelCost walk = new CelCost(tree, Doubt.HOPE_FOR_THE_BEST);
    walk.whole(self);
    return walk.dependsOnOrder;
  }

  private double whole(Structure self) {
    Estimate value = sized(0, self);
    return estimate(tree.getExpr(), Map.of("self", value, "oldSelf", value)).cost();
  }

  private Estimate sized(double cost, @Nullable Structure schema) {
    return new Estimate(cost, schema == null ? doubtfulSize : Sizes.most(schema), schema);
  }

  private Estimate item(Estimate list) {
    return sized(0, list.schema() == null ? null : list.schema().element());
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
        Estimate named = scope.getOrDefault(node.ident().name(), sized(0, null));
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
      default -> sized(0, null);
    };
    if (SCALARS.contains(kind(node))) {
      return new Estimate(found.cost(), 1, null);
    }
    boolean mayHaveSize = SIZED.contains(kind(node)) || kind(node) == CelKind.DYN || found.schema() != null;
    return mayHaveSize ? found : new Estimate(found.cost(), 0, null);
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
    double cost = operand.cost() + (select.testOnly() ? 0 : 1);
    // The real server follows a schema into a map only by a subscript.
    return kind(select.operand()) == CelKind.MAP ? new Estimate(cost, UNKNOWN_SIZE, null) : sized(cost, field);
  }

  private Estimate loop(CelExpr.CelComprehension loop, Map<String, Estimate> scope) {
    Estimate range = estimate(loop.iterRange(), scope);
    Map<String, Estimate> inner = new HashMap<>(scope);
    boolean paired = !loop.iterVar2().isEmpty();
    inner.put(loop.iterVar(),
        paired || kind(loop.iterRange()) == CelKind.MAP ? new Estimate(0, 0, null) : item(range));
    inner.put(loop.iterVar2(), item(range));
    double each = costOf(Stream.of(loop.loopCondition(), loop.loopStep()), inner);
    return new Estimate(range.cost() + costOf(Stream.of(loop.accuInit(), loop.result()), inner) + range.size() * each,
        range.size(), null);
  }

  private Estimate call(CelExpr node, Map<String, Estimate> scope) {
    CelExpr.CelCall call = node.call();
    List<CelExpr> nodes = Stream.concat(call.target().stream(), call.args().stream()).toList();
    List<Estimate> operands = nodes.stream().map(operand -> estimate(operand, scope)).toList();
    if (operands.isEmpty()) {
      return sized(1, null);
    }
    Estimate first = operands.get(0);
    Estimate second = operands.size() > 1 ? operands.get(1) : new Estimate(0, 0, null);
    if (call.function().equals("_?_:_")) {
      return new Estimate(first.cost() + Math.max(second.cost(), operands.get(2).cost()),
          Math.max(second.size(), operands.get(2).size()), null);
    }
    if (call.function().matches("_==_|_!=_|_\\+_") && first.schema() != null
        && first.schema().keywords().text(Structure.LIST_TYPE).matches("set|map")) {
      dependsOnOrder |= call.function().equals("_+_") || !first.schema().equals(second.schema());
    }
    double cost = operands.stream().mapToDouble(Estimate::cost).sum() + work(call.function(), nodes, first, second);
    return switch (call.function()) {
      case "_[_]" -> sized(cost, item(first).schema());
      case "string" -> new Estimate(cost,
          kind(nodes.get(0)) == CelKind.BYTES || kind(nodes.get(0)) == CelKind.DYN ? first.size() : UNKNOWN_SIZE, null);
      case "orValue", "value", "min", "max", "charAt", "format", "getScheme", "getHost", "getHostname", "getPort",
          "getEscapedPath" ->
        SIZED.contains(kind(node)) ? new Estimate(cost, UNKNOWN_SIZE, null) : sized(cost, null);
      case "_+_" -> new Estimate(cost, first.size() + second.size(), null);
      case "lowerAscii", "upperAscii", "substring", "trim", "find", "findAll", "dyn", "bytes" ->
        new Estimate(cost, first.size(), null);
      case "replace" -> new Estimate(cost, replaced(first, nodes.get(1), operands.get(2)), null);
      case "join" -> new Estimate(cost, first.size() * (item(first).size() + second.size()), null);
      case "split" -> new Estimate(cost,
          nodes.size() > 2 && nodes.get(2).constantOrDefault().getKind() == CelConstant.Kind.INT64_VALUE
              ? Math.max(0, nodes.get(2).constant().int64Value())
              : first.size(),
          null);
      default -> sized(cost, null);
    };
  }

  /** As many replacements as fit, unless none can make the text longer. */
  private static double replaced(Estimate text, CelExpr old, Estimate replacement) {
    CelConstant given = old.constantOrDefault();
    int shortest = given.getKind() == CelConstant.Kind.STRING_VALUE ? given.stringValue().length() : 0;
    if (shortest == 0) {
      return text.size() + (text.size() + 1) * replacement.size();
    }
    return replacement.size() <= shortest ? text.size() : Math.ceil(text.size() / shortest) * replacement.size();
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
      case "join" -> read(first.size() * (item(first).size() + second.size()));
      case "validate" -> read(second.size()) * 32;
      case "isSorted", "sum", "min", "max", "indexOf", "lastIndexOf" ->
        text ? read(first.size()) : first.size() * (1 + read(item(first).size()));
      case "sets.contains", "sets.intersects" -> 1 + first.size() * second.size();
      case "sets.equivalent" -> 1 + 2 * first.size() * second.size();
      default -> 1;
    };
  }

  private static double read(double size) {
    return Math.ceil(size * TRAVERSAL);
  }
}
