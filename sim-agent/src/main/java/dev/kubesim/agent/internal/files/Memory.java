package dev.kubesim.agent.internal.files;

import java.util.Objects;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The bytes that one read fills or one write takes: part of an array, or else native memory at {@code offset}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Memory(byte @Nullable [] array, long offset, int length) {
  static Memory of(byte[] array, int start, int length) {
    Objects.checkFromIndexSize(start, length, array.length);
    return new Memory(array, Unsafe.ARRAY_BYTE_BASE_OFFSET + start, length);
  }

  static Memory at(long address, int length) {
    return new Memory(null, address, length);
  }

  byte[] toArray() {
    byte[] bytes = new byte[length];
    Unsafe.getUnsafe().copyMemory(array, offset, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
    return bytes;
  }

  /** Copies in the first {@code count} of {@code bytes}, or as many as fit, and gives that number. */
  int fill(byte[] bytes, int count) {
    int copied = Math.min(count, length);
    Unsafe.getUnsafe().copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, array, offset, copied);
    return copied;
  }
}
