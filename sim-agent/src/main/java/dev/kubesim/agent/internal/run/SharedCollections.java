package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.SwitchHooks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The collections that two of a process's threads have written at one site. Most collections never leave their thread,
 * so these are where a stall is likeliest to matter. None is hashed, which would shift the hashes of others.
 */
final class SharedCollections {
  private static final int MOST = 16;

  private record Write(SimThread thread, Object collection) {}

  private final Map<Integer, Write> lastWrites = new HashMap<>();
  private final List<Object> shared = new ArrayList<>();

  /** Notes a call, and says whether its collection is known to be shared. */
  boolean isShared(SimThread thread, Object collection, int site) {
    for (Object known : shared) {
      if (known == collection) {
        return true;
      }
    }
    Write last = (site & SwitchHooks.WRITES) == 0 ? null : lastWrites.put(site, new Write(thread, collection));
    if (last == null || last.collection() != collection || last.thread() == thread) {
      return false;
    }
    if (shared.size() == MOST) {
      shared.removeFirst();
    }
    shared.add(collection);
    return true;
  }
}
