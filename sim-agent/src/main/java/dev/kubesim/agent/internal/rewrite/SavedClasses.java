package dev.kubesim.agent.internal.rewrite;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Saves rewritten classes, for {@code javap}, in the folder that {@code KUBESIM_SAVE_CLASSES} names. */
final class SavedClasses {
  private static final @Nullable String FOLDER = System.getenv("KUBESIM_SAVE_CLASSES");

  private SavedClasses() {}

  static byte[] save(String internalName, byte[] bytes) {
    if (FOLDER != null) {
      Path file = Path.of(FOLDER, internalName + ".class").toAbsolutePath();
      try {
        Files.createDirectories(file.resolveSibling(""));
        Files.write(file, bytes);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return bytes;
  }
}
