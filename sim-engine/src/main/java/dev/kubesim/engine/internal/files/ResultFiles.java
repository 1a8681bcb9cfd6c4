package dev.kubesim.engine.internal.files;

import dev.kubesim.engine.internal.json.RecordJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Results in a file of compressed JSON, for a later command of the same release. */
public final class ResultFiles {
  private ResultFiles() {}

  /** Whole or not at all. */
  public static <T> Path write(Path file, T results, Class<T> type) throws IOException {
    return WholeFile.write(file, stream -> {
      try (OutputStream out = new GZIPOutputStream(stream)) {
        RecordJson.write(results, type, out);
      }
    });
  }

  public static <T> T read(Path file, Class<T> type) throws IOException {
    try (InputStream bytes = Files.newInputStream(file); InputStream in = new GZIPInputStream(bytes)) {
      return RecordJson.read(in, type);
    }
  }
}
