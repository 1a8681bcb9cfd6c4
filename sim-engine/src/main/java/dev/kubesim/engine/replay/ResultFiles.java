package dev.kubesim.engine.replay;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Results in a file, for a later command of the same release. */
public final class ResultFiles {
  private static final String READABLE = "maxdepth=40;maxarray=10000000;dev.kubesim.engine.**;dev.kubesim.cli.*;"
      + "java.lang.*;java.math.*;java.time.*;java.util.*;!*";

  private ResultFiles() {}

  /** Whole or not at all. */
  public static Path write(Path file, Serializable results) throws IOException {
    return WholeFile.write(file, stream -> {
      try (ObjectOutputStream out = new ObjectOutputStream(new GZIPOutputStream(stream))) {
        out.writeObject(results);
      }
    });
  }

  public static <T> T read(Path file, Class<T> type) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        ObjectInputStream in = new ObjectInputStream(new GZIPInputStream(bytes))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(READABLE));
      return type.cast(in.readObject());
    } catch (ClassNotFoundException | ClassCastException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
