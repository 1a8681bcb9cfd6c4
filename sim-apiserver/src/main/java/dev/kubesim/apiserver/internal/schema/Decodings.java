package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The structs that were decoded lately. One that comes again is not decoded again, and its objects then share one tree,
 * with the hash and the bytes that have been worked out for it.
 */
@SuppressWarnings("ReferenceEquality") // Schemas and tables of defaults are made once.
final class Decodings {
  private static final Recent<Decoding> RECENT = new Recent<>(4096);

  private record Decoding(JsonObject sent, Schema schema, Map<String, UnaryOperator<JsonObject>> defaults,
      JsonObject decoded, int work) {}

  private Decodings() {}

  /** Gives what {@code decoder} would, and leaves the trail as it would. */
  static JsonObject of(JsonObject sent, Schema schema, Map<String, UnaryOperator<JsonObject>> defaults, Trail trail,
      Supplier<JsonObject> decoder) {
    if (sent.weight() > Recent.HEAVIEST) {
      return decoder.get();
    }
    int hash = sent.hashCode() + schema.name().hashCode();
    Decoding known = RECENT.candidate(hash);
    if (known != null && known.schema() == schema && known.defaults() == defaults
        && FieldOrder.isEqualInOrder(known.sent(), sent)) {
      trail.spend(known.work());
      return known.decoded();
    }
    int workBefore = trail.work();
    int unknownBefore = trail.unknownFields();
    JsonObject decoded = decoder.get();
    if (trail.unknownFields() == unknownBefore && decoded.weight() <= Recent.HEAVIEST) {
      RECENT.keep(hash, new Decoding(sent, schema, defaults, decoded, trail.work() - workBefore));
    }
    return decoded;
  }
}
