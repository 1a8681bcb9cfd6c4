package dev.kubesim.engine.internal.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;

/**
 * Messages between a search and its own workers, over their standard streams. Each is one marked line, because the JVM
 * may write to those streams too.
 */
final class WorkerProtocol {
  /** A line that a worker sends before each run, followed by its seed, in case it does not live to say more. */
  static final String BEGINS_A_RUN = "kubesim-begins-a-run:";

  private static final String MARK = "kubesim-message:";

  private WorkerProtocol() {}

  static String encode(Serializable message) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(message);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "\n" + MARK + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n";
  }

  static boolean isMessage(String line) {
    return line.startsWith(MARK);
  }

  static <T> T decode(String line, Class<T> type) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(line.substring(MARK.length()))))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException | IllegalArgumentException e) {
      throw new IOException(e);
    }
  }
}
