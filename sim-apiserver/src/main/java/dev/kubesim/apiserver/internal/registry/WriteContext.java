package dev.kubesim.apiserver.internal.registry;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What a kind's own rules may know of the cluster during one write. */
public interface WriteContext {
  /** The stored objects of a resource, in all namespaces. */
  Collection<JsonObject> stored(String group, String plural);

  @Nullable
  JsonObject stored(String group, String plural, ObjectKey key);

  /** A number below the bound, for an address or a port. */
  int drawAllocation(int bound);

  /** The time, to the second. */
  String now();

  void warn(String warning);
}
