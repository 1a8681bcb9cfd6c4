package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.lazy.PendingItems;
import dev.kubesim.apiserver.internal.model.Managers;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An object's record of ownership, which is worked out when it is read. The built-in controllers never read it, so that
 * is never for the objects that no other client gets, lists or watches. An object with no managers has no such field,
 * so there must be an {@link OwnedValue} to show that it has one.
 */
final class PendingOwners extends PendingItems<Json> implements Managers.Foreseen {
  /** Each pending write holds on to its objects, and takes some stack to work out. */
  private static final long MOST_HELD = 512 << 10;
  private static final long LEAST_HELD_BY_A_WRITE = MOST_HELD / 32;
  /** The list, an entry, and the empty object that stands for an owned value. */
  private static final int OWN_DEPTH = 3;

  private final OwnedValue owned;
  private final Managers managers;
  private final long held;

  private PendingOwners(JsonObject fields, JsonArray earlier, OwnedValue owned, Managers managers,
      Supplier<List<Json>> source) {
    super(Math.max(earlier.weight(), fields.weight()), Math.max(earlier.depth(), fields.depth() + OWN_DEPTH), source);
    this.owned = owned;
    this.managers = managers;
    this.held = heldBy(earlier) + Math.max(LEAST_HELD_BY_A_WRITE, fields.weight());
  }

  private static long heldBy(JsonArray record) {
    return record.items() instanceof PendingOwners pending ? pending.held : 0;
  }

  @Override
  public Managers atMost() {
    return managers;
  }

  /** Whether the record after a write can wait. No limit on an object's size or depth can then turn on it. */
  static boolean suit(JsonObject live, JsonObject updated) {
    JsonArray record = ManagedFields.entries(live);
    return heldBy(record) < MOST_HELD && isSmall(record) && isSmall(ManagedFields.strip(updated));
  }

  private static boolean isSmall(Json value) {
    return value.weight() <= InputLimits.LIGHT_OBJECT_BYTES && value.depth() <= InputLimits.DEPTH / 2;
  }

  /** A value of {@code updated} that a manager of {@code live} owns, if that is known without working anything out. */
  static @Nullable OwnedValue keptValue(JsonObject live, JsonObject updated, Schema schema, FieldSet neverOwned) {
    if (ManagedFields.entries(live).items() instanceof PendingOwners pending) {
      return pending.owned.isKeptBy(updated, schema) ? pending.owned : null;
    }
    List<ManagerEntry> entries = ManagedFields.read(live);
    return entries.isEmpty()
        ? null
        : OwnedValue.find(updated, schema, (path, value) -> !neverOwned.contains(path)
            && entries.stream().anyMatch(entry -> entry.fields().contains(path)));
  }

  /** {@code updated} with the record that {@code recorded} has. */
  static JsonObject write(JsonObject live, JsonObject updated, OwnedValue owned, Managers writer,
      Supplier<JsonObject> recorded) {
    PendingOwners record = new PendingOwners(ManagedFields.strip(updated), ManagedFields.entries(live), owned,
        Managers.atMost(live).and(writer), () -> ManagedFields.entries(recorded.get()).items());
    return updated.withPath(new JsonArray(record), "metadata", ManagedFields.KEY);
  }
}
