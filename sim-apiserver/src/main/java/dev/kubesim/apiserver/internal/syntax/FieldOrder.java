package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.internal.lazy.PendingItems;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** Equality ignores the order of fields, but a client sees it. So a tree stands in for another only if it agrees. */
public final class FieldOrder {
  private FieldOrder() {}

  @SuppressWarnings("ReferenceEquality") // Parts of trees are shared.
  public static boolean isEqualInOrder(@Nullable Json one, @Nullable Json other) {
    if (one == other) {
      return true;
    }
    if (one instanceof JsonObject object && other instanceof JsonObject that && object.size() == that.size()) {
      for (int i = 0; i < object.size(); i++) {
        if (!object.nameAt(i).equals(that.nameAt(i)) || !isEqualInOrder(object.valueAt(i), that.valueAt(i))) {
          return false;
        }
      }
      return true;
    }
    if (isPending(one) || isPending(other)) {
      return false;
    }
    if (one instanceof JsonArray list && other instanceof JsonArray that && list.size() == that.size()) {
      for (int i = 0; i < list.size(); i++) {
        if (!isEqualInOrder(list.items().get(i), that.items().get(i))) {
          return false;
        }
      }
      return true;
    }
    return one != null && one.equals(other);
  }

  /** Such an array has only an estimate for its weight, so it stands in for no other. */
  private static boolean isPending(@Nullable Json value) {
    return value instanceof JsonArray list && list.items() instanceof PendingItems;
  }
}
