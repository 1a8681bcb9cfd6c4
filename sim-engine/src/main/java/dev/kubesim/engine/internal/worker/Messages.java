package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.json.RecordJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Lines of JSON. Orders go to a worker's standard input, and its replies to a {@link ReplySocket}. */
final class Messages {
  private Messages() {}

  /** Any thread may call this. The message goes whole or not at all. */
  static <T> void send(T message, Class<T> type, OutputStream out) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    RecordJson.write(message, type, line);
    synchronized (out) {
      line.writeTo(out);
      out.flush();
    }
  }
}
