package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.files.MemoryVolume;
import java.time.Instant;
import java.util.Map;

/** A folder in memory that outlives processes. Any number of them may {@link Mount} it, and all see the same files. */
public interface Volume {
  static Volume empty() {
    return new MemoryVolume();
  }

  /**
   * Replaces all its files in one step: they go into a new folder, and a link named {@code ..data} is moved onto it.
   * Nothing changes if they are the same as last time. Call it from the event loop.
   *
   * @param files contents by relative path, which may have folders in it
   */
  void project(Map<String, byte[]> files, Instant now);
}
