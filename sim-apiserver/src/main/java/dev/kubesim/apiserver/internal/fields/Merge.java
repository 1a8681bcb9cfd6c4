package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays an applied configuration over a live value. Nothing is removed here. */
final class Merge {
  private Merge() {}

  static Json of(@Nullable Json live, Json applied, Schema schema) {
    if (live == null || !schema.isGranular(live)) {
      return applied;
    }
    if (applied instanceof Json.Null) {
      return live.equals(JsonObject.EMPTY) || live.equals(JsonArray.EMPTY) || schema.type() == Schema.Type.ANY
          ? applied
          : live;
    }
    if (live instanceof JsonObject before && applied instanceof JsonObject fields) {
      JsonObject.Builder merged = JsonObject.builder().putAll(before);
      fields.fields().forEach((name, value) -> merged.put(name, of(before.get(name), value, schema.field(name))));
      JsonObject result = merged.build();
      return result.equals(before) ? before : result;
    }
    return live instanceof JsonArray before && applied instanceof JsonArray items
        ? lists(before, items, schema)
        : applied;
  }

  /** Applied items come out in the applied order, and the others stay where they were among those that both have. */
  private static Json lists(JsonArray live, JsonArray applied, Schema schema) {
    Map<String, List<Json>> liveItems = Parts.items(live, schema);
    List<String> liveSteps = live.items().stream().map(item -> Parts.step(item, schema)).toList();
    List<String> appliedSteps = applied.items().stream().map(item -> Parts.step(item, schema)).toList();
    Set<String> isApplied = new HashSet<>(appliedSteps);
    Deque<String> shared = new ArrayDeque<>(appliedSteps.stream().filter(liveItems::containsKey).toList());
    List<Json> merged = new ArrayList<>();
    int nextLive = 0;
    int nextApplied = 0;
    while (nextLive < live.size() || nextApplied < applied.size()) {
      String step = nextLive < live.size() ? liveSteps.get(nextLive) : null;
      if (step != null && !isApplied.contains(step)) {
        merged.add(live.items().get(nextLive++));
      } else if (step != null
          && (nextApplied == applied.size() || (!shared.isEmpty() && !step.equals(shared.peek())))) {
        nextLive++;
      } else {
        String taken = appliedSteps.get(nextApplied);
        List<Json> before = liveItems.getOrDefault(taken, List.of());
        merged.add(of(before.size() == 1 ? before.get(0) : null, applied.items().get(nextApplied++), schema.element()));
        if (taken.equals(shared.peek())) {
          shared.remove();
        }
        nextLive += step != null && (step.equals(taken) || shared.isEmpty()) ? 1 : 0;
      }
    }
    return merged.equals(live.items()) ? live : new JsonArray(merged);
  }
}
