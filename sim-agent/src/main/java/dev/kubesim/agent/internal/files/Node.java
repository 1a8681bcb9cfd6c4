package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** A file of any type, apart from its names. */
abstract sealed class Node permits Directory, RegularFile, Node.Link, Node.Device {
  /** When every file that a process starts with was last changed, whatever the real disk says. */
  static final Instant BUILT = Instant.parse("2029-12-31T00:00:00Z");
  static final int EXECUTABLE = 0111;
  static final int FILE_MODE = 0644;
  static final int DIRECTORY_MODE = 0755;

  /** The JDK keeps open zip files by inode, so no two runs may use the same one. */
  private static final AtomicLong INODES = new AtomicLong();

  long inode = newInode();
  int mode;
  int names = 1;
  Instant modified;

  Node(int mode, Instant modified) {
    this.mode = mode;
    this.modified = modified;
  }

  static long newInode() {
    return INODES.incrementAndGet();
  }

  /** The kernel's clock, which no process's skew affects. */
  static Instant now() {
    return Hooks.inside() ? ProcessContext.current().loop().instant() : BUILT;
  }

  abstract long size();

  /** A symbolic link. */
  static final class Link extends Node {
    final String target;

    Link(String target, Instant modified) {
      super(0777, modified);
      this.target = target;
    }

    @Override
    long size() {
      return target.length();
    }
  }

  /** A file under {@code /dev}. */
  static final class Device extends Node {
    /** What reading and writing it do. */
    enum Kind {
      NULL, ZERO, RANDOM, CONSOLE
    }

    final Kind kind;

    Device(Kind kind) {
      super(0666, BUILT);
      this.kind = kind;
    }

    @Override
    long size() {
      return 0;
    }
  }
}
