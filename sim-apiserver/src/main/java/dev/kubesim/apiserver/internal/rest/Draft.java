package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.function.Supplier;

/**
 * A new object as its client wants it: decoded, and with the record of who owns its fields. It depends on nothing that
 * a server holds, nor on its seed. So the replicas that a controller makes of one body share their parts.
 *
 * @param isUnlabelled whether any labels that it has are defaults
 */
record Draft(JsonObject wanted, Blanks blanks, boolean isUnlabelled) {
  private static final Recent<Made> RECENT = new Recent<>(512);

  private record Made(Call call, JsonObject sent, String time, Draft draft) {}

  /** What {@code reading} would give. */
  static Draft of(Call call, String now, Supplier<Draft> reading) {
    JsonObject sent = call.tree();
    if (sent == null || sent.weight() > Recent.HEAVIEST) {
      return reading.get();
    }
    int hash = sent.hashCode() + call.request().uri().hashCode();
    Made known = RECENT.candidate(hash);
    if (known != null && known.time().equals(now) && known.call().goesTheWayOf(call)
        && FieldOrder.isEqualInOrder(known.sent(), sent)) {
      return known.draft();
    }
    Draft draft = reading.get();
    return call.warnings().isEmpty() && draft.wanted().weight() <= 4 * Recent.HEAVIEST
        ? RECENT.keep(hash, new Made(call.copy(), sent, now, draft)).draft()
        : draft;
  }
}
