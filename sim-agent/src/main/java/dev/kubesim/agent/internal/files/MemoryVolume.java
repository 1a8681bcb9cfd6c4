package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.Volume;
import java.time.Instant;
import java.util.Map;

/** The files of a {@link Volume}. */
public final class MemoryVolume implements Volume {
  private Map<String, byte[]> projected = Map.of();

  @Override
  public void project(Map<String, byte[]> files, Instant now) {
    projected = Map.copyOf(files);
  }

  Map<String, byte[]> projected() {
    return projected;
  }
}
