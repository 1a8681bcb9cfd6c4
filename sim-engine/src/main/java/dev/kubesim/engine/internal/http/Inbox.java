package dev.kubesim.engine.internal.http;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes that have arrived and are still to be parsed. */
final class Inbox {
  private static final int LONGEST_LINE = 1 << 20;

  private byte[] bytes = new byte[0];
  private int start;
  private int end;

  void add(byte[] more) {
    if (more.length > bytes.length - end) {
      bytes = Arrays.copyOfRange(bytes, start, start + Math.max(2 * size(), size() + more.length));
      end -= start;
      start = 0;
    }
    System.arraycopy(more, 0, bytes, end, more.length);
    end += more.length;
  }

  int size() {
    return end - start;
  }

  /** A view of what there is, which consumes nothing. */
  ByteBuffer peek() {
    return ByteBuffer.wrap(bytes, start, size()).slice();
  }

  void skip(int count) {
    start += count;
  }

  byte[] take(int count) {
    start += count;
    return Arrays.copyOfRange(bytes, start - count, start);
  }

  /** The next line without its end, or null if it is not all here. */
  @Nullable
  String line() throws ProtocolException {
    for (int i = start; i < end; i++) {
      if (bytes[i] == '\n') {
        return new String(take(i + 1 - start), StandardCharsets.ISO_8859_1).stripTrailing();
      }
    }
    if (size() > LONGEST_LINE) {
      throw new ProtocolException("a line is longer than 1 MiB");
    }
    return null;
  }
}
