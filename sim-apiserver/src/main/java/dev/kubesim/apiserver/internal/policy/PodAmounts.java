package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Adds up maps from the names of resources to quantities. */
public final class PodAmounts {
  private PodAmounts() {}

  static Stream<JsonObject> containers(JsonObject spec) {
    return Stream.of("containers", "initContainers").flatMap(list -> spec.array(list).objects().stream());
  }

  /** The most that a Pod's containers have at one time, of {@code requests} or of {@code limits}. */
  static JsonObject total(JsonObject spec, String role) {
    JsonObject running = JsonObject.EMPTY;
    JsonObject peak = JsonObject.EMPTY;
    for (JsonObject container : spec.array("initContainers").objects()) {
      JsonObject meanwhile = plus(running, container.object("resources").object(role));
      running = container.text("restartPolicy").equals("Always") ? meanwhile : running;
      peak = merge(peak, meanwhile, PodAmounts::larger);
    }
    for (JsonObject container : spec.array("containers").objects()) {
      running = plus(running, container.object("resources").object(role));
    }
    return merge(merge(running, peak, PodAmounts::larger), spec.object("resources").object(role), (sum, own) -> own);
  }

  public static JsonObject plus(JsonObject some, JsonObject more) {
    return merge(some, more,
        (a, b) -> Json.of(Quantity.sum(Quantity.amount(a).signum() == 0 ? List.of(b) : List.of(a, b))));
  }

  private static Json larger(Json a, Json b) {
    return Quantity.amount(a).compareTo(Quantity.amount(b)) < 0 ? b : a;
  }

  private static JsonObject merge(JsonObject some, JsonObject more, BinaryOperator<Json> both) {
    JsonObject merged = some;
    for (int i = 0; i < more.size(); i++) {
      Json known = some.get(more.nameAt(i));
      merged = merged.with(more.nameAt(i), known == null ? more.valueAt(i) : both.apply(known, more.valueAt(i)));
    }
    return merged;
  }
}
