package dev.kubesim.agent.internal;

import java.util.List;

/**
 * The files that a process starts with, on top of the real ones that it may read.
 *
 * @param readOnlyRoot whether it may write only to its writable mounts
 */
public record Disk(List<Mount> mounts, boolean readOnlyRoot) {
  public static final Disk PLAIN = new Disk(List.of(), false);

  public Disk {
    mounts = List.copyOf(mounts);
  }
}
