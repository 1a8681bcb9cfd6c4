package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.process.ProcessContext;
import java.util.ArrayList;
import java.util.List;

/** The locks that processes hold on parts of one file. The JDK itself keeps a process's own from overlapping. */
final class FileLocks {
  private record Held(ProcessContext owner, long start, long length, boolean shared) {
    boolean overlaps(Held other) {
      return start - other.start < other.length && other.start - start < length;
    }
  }

  private final List<Held> held = new ArrayList<>(0);

  boolean tryLock(ProcessContext owner, long start, long length, boolean shared) {
    Held wanted = new Held(owner, start, length, shared);
    for (Held other : held) {
      if (other.owner() != owner && !(shared && other.shared()) && other.overlaps(wanted)) {
        return false;
      }
    }
    held.add(wanted);
    return true;
  }

  void release(ProcessContext owner, long start, long length) {
    held.removeIf(lock -> lock.owner() == owner && lock.start() == start && lock.length() == length);
  }

  void releaseAll(ProcessContext owner) {
    held.removeIf(lock -> lock.owner() == owner);
  }
}
