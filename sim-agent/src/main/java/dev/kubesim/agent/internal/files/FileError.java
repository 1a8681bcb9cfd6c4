package dev.kubesim.agent.internal.files;

import java.io.IOException;

/** A failed file operation, which each of the JDK's file APIs reports in its own way. */
final class FileError extends Exception {
  private final Errno errno;

  FileError(Errno errno, String text) {
    super(text, null, false, false);
    this.errno = errno;
  }

  Errno errno() {
    return errno;
  }

  IOException asIoException() {
    return new IOException(getMessage());
  }
}
