package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.process.Unsimulated;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The bytes of a file. They move off the heap, to an address that never changes, once the file is mapped. */
final class Content {
  static final int MOST_BYTES = 256 << 20;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private byte @Nullable [] array;
  private long offset = Unsafe.ARRAY_BYTE_BASE_OFFSET;
  private int size;

  /** Takes over {@code bytes}. */
  Content(byte[] bytes) {
    array = bytes;
    size = bytes.length;
  }

  /** For a file that is large, long-lived and never written. */
  static Content offHeap(byte[] bytes) {
    Content content = new Content(bytes);
    content.leaveHeap(bytes.length);
    return content;
  }

  int size() {
    return size;
  }

  /** Gives how many bytes there were to read, which is 0 at the end. */
  int read(long position, Memory into) {
    int count = Math.clamp(size - position, 0, into.length());
    if (count > 0) {
      copy(array, offset + position, into.array(), into.offset(), count);
    }
    return count;
  }

  void write(long position, Memory from) throws FileError {
    if (position > size - from.length()) {
      resize(Math.min(position, MOST_BYTES + 1L) + from.length());
    }
    copy(from.array(), from.offset(), array, offset + position, from.length());
  }

  private void copy(byte @Nullable [] from, long fromOffset, byte @Nullable [] to, long toOffset, int count) {
    try {
      UNSAFE.copyMemory(from, fromOffset, to, toOffset, count);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  void resize(long length) throws FileError {
    if (length < 0 || length > MOST_BYTES) {
      throw (length < 0 ? Errno.EINVAL : Errno.ENOSPC).error();
    }
    if (array != null && length > array.length) {
      array = Arrays.copyOf(array, (int) Math.clamp(2L * array.length, length, MOST_BYTES));
    }
    if (length > size) {
      UNSAFE.setMemory(array, offset + size, length - size, (byte) 0);
    }
    size = (int) length;
  }

  Content duplicate() {
    byte[] bytes = new byte[size];
    read(0, Memory.of(bytes, 0, size));
    return new Content(bytes);
  }

  /** The address of the first byte, which starts a page. It is valid while this object is reachable. */
  long address() {
    if (array != null) {
      leaveHeap(MOST_BYTES); // Pages that are never touched cost nothing.
    }
    return offset;
  }

  private void leaveHeap(int capacity) {
    int page = UNSAFE.pageSize();
    long block = UNSAFE.allocateMemory((long) capacity + page);
    Unsimulated.call(() -> Blocks.CLEANER.register(this, () -> UNSAFE.freeMemory(block)));
    long start = Math.ceilDiv(block, page) * page;
    UNSAFE.copyMemory(array, offset, null, start, size);
    array = null;
    offset = start;
  }

  private static final class Blocks {
    static final Cleaner CLEANER = Cleaner.create();
  }
}
