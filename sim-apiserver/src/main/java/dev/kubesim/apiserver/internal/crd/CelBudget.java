package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the work that the rules of one write do, in steps and in the sizes of values, and stops a runaway. */
final class CelBudget {
  private static final long STEP = 10;

  private long left = 10_000_000;

  /** An error, since CEL would take an exception for a value, and carry on with the next item. */
  static final class Spent extends Error {
    Spent() {
      super("call cost exceeds limit", null, false, false);
    }
  }

  boolean isSpent() {
    return left < 0;
  }

  /** {@code pairwise} marks a list that is about to be compared, item by item, with another. */
  void charge(CelExpr node, Object result, boolean pairwise) {
    spend(STEP);
    if (result instanceof String text) {
      spend(text.length() / 4);
    } else if (result instanceof CelByteString bytes) {
      spend(bytes.size() / 4);
    } else if (node.getKind() == CelExpr.ExprKind.Kind.LIST || node.getKind() == CelExpr.ExprKind.Kind.MAP) {
      chargeContents(result);
    } else if (result instanceof Collection<?> list && !isAccumulator(node)) {
      spend(list.size() / 4);
    }
    if (pairwise && result instanceof Collection<?> list) {
      spend((long) list.size() * list.size() / 4);
    }
  }

  /** A literal can hold one value twice, and so double in size at no cost until something compares it. */
  private void chargeContents(@Nullable Object value) {
    spend(1);
    if (value instanceof Collection<?> list) {
      list.forEach(this::chargeContents);
    } else if (value instanceof Map<?, ?> map) {
      map.values().forEach(this::chargeContents);
    }
  }

  /** The list that a macro builds grows in place, so its size is no cost. */
  private static boolean isAccumulator(CelExpr node) {
    return Stream.concat(Stream.of(node), node.callOrDefault().args().stream())
        .anyMatch(part -> part.identOrDefault().name().startsWith("@"));
  }

  private void spend(long cost) {
    left -= cost;
    if (isSpent()) {
      throw new Spent();
    }
  }
}
