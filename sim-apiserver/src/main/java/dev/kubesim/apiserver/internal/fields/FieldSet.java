package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A set of paths into an object. It is held in the {@code FieldsV1} form itself, so that the record of a write is never
 * parsed or rebuilt: each key is a step, {@code {}} ends a path, and {@code "."} ends one that others go on from.
 *
 * @param tree null for the empty set; {@code {}} holds only the empty path
 */
public record FieldSet(@Nullable JsonObject tree) {
  public static final FieldSet NONE = new FieldSet(null);
  static final FieldSet SELF = new FieldSet(JsonObject.EMPTY);
  private static final String FIELD = Schema.FIELD_STEP;
  private static final Recent<JsonObject> TREES = new Recent<>(4096);
  private static final Recent<Combination> COMBINATIONS = new Recent<>(1024);

  private static final String DOT = ".";

  private enum Operation {
    UNION, MINUS, OUTSIDE
  }

  private record Combination(Operation operation, FieldSet one, FieldSet other, FieldSet result) {}

  // Written out, as the generated ones are slow under the quick JIT.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FieldSet it && Objects.equals(tree, it.tree);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(tree);
  }

  /** The set of one path of field names. */
  public static FieldSet path(List<String> names) {
    JsonObject tree = JsonObject.EMPTY;
    for (int i = names.size() - 1; i >= 0; i--) {
      tree = JsonObject.EMPTY.with(FIELD + names.get(i), tree);
    }
    return new FieldSet(tree);
  }

  /** The set of some paths, each written with dots. */
  public static FieldSet of(String... paths) {
    FieldSet set = NONE;
    for (String path : paths) {
      set = set.union(path(List.of(path.split("\\.", -1))));
    }
    return set;
  }

  static FieldSet node(boolean self, JsonObject children) {
    if (children.isEmpty()) {
      return self ? SELF : NONE;
    }
    // Objects of a kind have much the same fields, and their records would otherwise be half of the heap.
    JsonObject tree = (self ? children.with(DOT, JsonObject.EMPTY) : children.without(DOT)).sorted();
    return new FieldSet(TREES.share(tree, FieldSet::haveTheSameBranches));
  }

  @SuppressWarnings("ReferenceEquality") // Equal branches that a client sent may differ in their order.
  private static boolean haveTheSameBranches(JsonObject one, JsonObject other) {
    for (int i = 0; i < one.size() && one.size() == other.size(); i++) {
      if (one.valueAt(i) != other.valueAt(i) || !one.nameAt(i).equals(other.nameAt(i))) {
        return false;
      }
    }
    return one.size() == other.size();
  }

  public boolean isEmpty() {
    return tree == null;
  }

  boolean hasSelf() {
    return tree != null && (tree.isEmpty() || tree.has(DOT));
  }

  private JsonObject children() {
    return tree == null ? JsonObject.EMPTY : tree.without(DOT);
  }

  FieldSet child(String step) {
    return tree != null && tree.get(step) instanceof JsonObject child ? new FieldSet(child) : NONE;
  }

  /** Whether it holds this path of field names. */
  boolean contains(List<String> names) {
    FieldSet rest = this;
    for (String name : names) {
      rest = rest.child(FIELD + name);
    }
    return rest.hasSelf();
  }

  /** Whether it holds this path of field names, or one that leads to it. */
  boolean covers(List<String> names) {
    return hasSelf()
        || (!isEmpty() && !names.isEmpty() && child(FIELD + names.get(0)).covers(names.subList(1, names.size())));
  }

  public FieldSet union(FieldSet other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return combined(Operation.UNION, other);
  }

  private FieldSet joined(FieldSet other) {
    JsonObject.Builder all = JsonObject.builder().putAll(children());
    for (String step : other.children().names()) {
      child(step).union(other.child(step)).putInto(all, step);
    }
    return same(node(hasSelf() || other.hasSelf(), all.build()));
  }

  public FieldSet minus(FieldSet other) {
    return isEmpty() || other.isEmpty() ? this : combined(Operation.MINUS, other);
  }

  public FieldSet intersect(FieldSet other) {
    return other.isEmpty()
        ? NONE
        : map(hasSelf() && other.hasSelf(), (step, child) -> child.intersect(other.child(step)));
  }

  /** The paths that start with none of these. */
  public FieldSet outside(FieldSet prefixes) {
    if (prefixes.isEmpty() || prefixes.hasSelf()) {
      return prefixes.isEmpty() ? this : NONE;
    }
    return isEmpty() ? this : combined(Operation.OUTSIDE, prefixes);
  }

  /** Trees are shared, so the same two meet again at the next object of a kind. */
  @SuppressWarnings("ReferenceEquality") // As in haveTheSameBranches.
  private FieldSet combined(Operation operation, FieldSet other) {
    int hash = 31 * (31 * hashCode() + other.hashCode()) + operation.name().hashCode();
    Combination known = COMBINATIONS.candidate(hash);
    if (known != null && known.operation() == operation && known.one().tree == tree
        && known.other().tree == other.tree) {
      return known.result();
    }
    FieldSet result = switch (operation) {
      case UNION -> joined(other);
      case MINUS -> map(hasSelf() && !other.hasSelf(), (step, child) -> child.minus(other.child(step)));
      case OUTSIDE -> map(hasSelf(), (step, child) -> child.outside(other.child(step)));
    };
    return COMBINATIONS.keep(hash, new Combination(operation, this, other, result)).result();
  }

  /** Adds each declared field that a path goes through: whoever has a struct's field keeps the struct alive. */
  FieldSet withNamedParents(Schema schema) {
    return map(hasSelf(), (step, child) -> {
      String name = step.startsWith(FIELD) ? step.substring(FIELD.length()) : "";
      FieldSet inner = child.withNamedParents(schema.field(name));
      return schema.properties().containsKey(name) ? inner.union(SELF) : inner;
    });
  }

  private FieldSet map(boolean self, BiFunction<String, FieldSet, FieldSet> change) {
    return isEmpty() ? this : same(node(self, children().map((step, value) -> change.apply(step, child(step)).tree)));
  }

  /** Keeps the tree that earlier revisions already share. */
  private FieldSet same(FieldSet result) {
    return equals(result) ? this : result;
  }

  void putInto(JsonObject.Builder children, String step) {
    if (tree != null) {
      children.put(step, tree);
    }
  }

  /** Each path as conflicts name it, such as {@code .spec.containers[name="app"].image}. */
  List<String> describe() {
    List<String> paths = new ArrayList<>();
    describe("", paths);
    return paths;
  }

  private void describe(String prefix, List<String> paths) {
    List<String> steps = children().names();
    steps.stream().filter(step -> child(step).hasSelf()).forEach(step -> paths.add(prefix + describeStep(step)));
    steps.forEach(step -> child(step).describe(prefix + describeStep(step), paths));
  }

  static String describeStep(String step) {
    String rest = step.substring(2);
    return switch (step.charAt(0)) {
      case 'f' -> "." + rest;
      case 'v' -> "[=" + rest + "]";
      case 'k' -> Json.parseObject(rest).fields().entrySet().stream().map(key -> key.getKey() + "=" + key.getValue())
          .collect(Collectors.joining(",", "[", "]"));
      default -> "[" + rest + "]";
    };
  }
}
