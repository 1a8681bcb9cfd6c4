package dev.kubesim.engine.internal.http;

import dev.kubesim.runtime.SimulatorBug;
import java.net.ProtocolException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** One WebSocket frame, as RFC 6455 has it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Frame(int opcode, byte[] payload) {
  static final int TEXT = 1;
  static final int BINARY = 2;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;
  static final Frame NORMAL_CLOSE = new Frame(CLOSE, ByteBuffer.allocate(2).putShort((short) 1000).array());

  private static final int TWO_BYTE_LENGTH = 126;
  private static final int EIGHT_BYTE_LENGTH = 127;

  /** What a server answers to a client's {@code Sec-WebSocket-Key}. */
  static String accept(String key) {
    try {
      return Base64.getEncoder().encodeToString(
          MessageDigest.getInstance("SHA-1").digest(Wire.ascii(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")));
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-1", e);
    }
  }

  /** Takes the next frame, or gives null if it is not all here. */
  static @Nullable Frame read(Inbox inbox) throws ProtocolException {
    ByteBuffer in = inbox.peek();
    try {
      int opcode = in.get() & 0x0f;
      byte second = in.get();
      long length = switch (second & 0x7f) {
        case TWO_BYTE_LENGTH -> in.getChar();
        case EIGHT_BYTE_LENGTH -> in.getLong();
        default -> second & 0x7f;
      };
      if (length < 0 || length > MessageReader.LARGEST_BODY) {
        throw new ProtocolException("a frame is larger than 64 MiB");
      }
      byte[] mask = new byte[4];
      in.get(mask, 0, second < 0 ? 4 : 0);
      if (in.remaining() < length) {
        return null;
      }
      inbox.skip(in.position());
      byte[] payload = inbox.take((int) length);
      for (int i = 0; i < payload.length; i++) {
        payload[i] ^= mask[i % 4];
      }
      return new Frame(opcode, payload);
    } catch (BufferUnderflowException e) {
      return null;
    }
  }

  /** As a server sends it: whole, and not masked. */
  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(10 + payload.length).put((byte) (0x80 | opcode));
    if (payload.length < TWO_BYTE_LENGTH) {
      out.put((byte) payload.length);
    } else if (payload.length <= Character.MAX_VALUE) {
      out.put((byte) TWO_BYTE_LENGTH).putChar((char) payload.length);
    } else {
      out.put((byte) EIGHT_BYTE_LENGTH).putLong(payload.length);
    }
    return Arrays.copyOf(out.put(payload).array(), out.position());
  }
}
