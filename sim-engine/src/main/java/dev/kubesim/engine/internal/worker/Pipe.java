package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.json.RecordJson;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Carries messages between a search and a worker, as a line of JSON each. Batches come on the worker's standard input.
 * Replies go out on a descriptor of their own, since the JVM and the user's code write to the standard ones.
 */
final class Pipe {
  /** Goes before a worker's command. Java cannot hand a child a fourth descriptor, so a shell moves the others. */
  static final List<String> SHELL = List.of("/bin/sh", "-c", "exec \"$@\" 3>&1 1>&2", "kubesim-worker");

  private Pipe() {}

  /** In a worker, the end of what its search has as the process's standard output. */
  static OutputStream replies() throws IOException {
    return new FileOutputStream("/dev/fd/3");
  }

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
