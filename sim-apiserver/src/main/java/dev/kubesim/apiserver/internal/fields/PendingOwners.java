package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.lazy.PendingItems;
import dev.kubesim.apiserver.internal.model.Appliers;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Leaves an object's record of ownership to be worked out when it is read. The built-in controllers never read it, so
 * that is never for the objects that no other client gets, lists or watches.
 *
 * <p>An object with no managers has no such field, so it must be certain that there is one. It is while somebody owns
 * the object's labels: its creator does, and no write that leaves them alone can take them away.
 */
final class PendingOwners {
  /** Each pending write holds on to its objects, and takes some stack to work out. */
  private static final int MOST_WRITES = 32;
  /** The list, an entry, and the empty object that stands for an owned value. */
  private static final int OWN_DEPTH = 3;

  private PendingOwners() {}

  /** Whether the record after a write can wait. No limit on an object's size or depth can then turn on it. */
  @SuppressWarnings("ReferenceEquality") // Comparing the contents would work them out.
  static boolean suit(@Nullable JsonObject live, JsonObject updated) {
    JsonArray sent = ManagedFields.entries(updated);
    if (!isSmall(updated) || Metadata.labels(updated).isEmpty()) {
      return false;
    }
    if (live == null) {
      return sent.isEmpty();
    }
    JsonArray record = ManagedFields.entries(live);
    return (sent == record || sent.isEmpty()) && isSmall(live) && PendingItems.linksOf(record.items()) < MOST_WRITES
        && Metadata.labels(updated).equals(Metadata.labels(live)) && ownsLabels(live) && !Appliers.existFor(live);
  }

  private static boolean isSmall(JsonObject object) {
    return object.weight() <= Recent.HEAVIEST && object.depth() <= InputLimits.DEPTH / 2;
  }

  private static boolean ownsLabels(JsonObject live) {
    return ManagedFields.entries(live).items() instanceof PendingItems || ManagedFields.read(live).stream()
        .anyMatch(manager -> !manager.fields().child("f:metadata").child("f:labels").isEmpty());
  }

  /** {@code updated} with the record that {@code recorded} has. */
  static JsonObject write(@Nullable JsonObject live, JsonObject updated, Supplier<JsonObject> recorded) {
    JsonArray earlier = live == null ? JsonArray.EMPTY : ManagedFields.entries(live);
    JsonObject fields = ManagedFields.strip(updated);
    return updated.withPath(
        new JsonArray(new PendingItems<>(fields.weight(), Math.max(earlier.depth(), fields.depth() + OWN_DEPTH),
            earlier.items(), () -> ManagedFields.entries(recorded.get()).items())),
        "metadata", ManagedFields.KEY);
  }
}
