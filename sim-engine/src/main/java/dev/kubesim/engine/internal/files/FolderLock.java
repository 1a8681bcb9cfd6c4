package dev.kubesim.engine.internal.files;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets commands that share a folder take turns at reading and rewriting its files. */
public final class FolderLock {
  private FolderLock() {}

  /** Work on the folder's files. */
  @FunctionalInterface
  public interface Work<T> {
    T run() throws IOException;
  }

  /** Makes the folder if need be. A file lock keeps out other JVMs only, so this one's threads queue here. */
  public static synchronized <T> T holding(Path folder, Work<T> work) throws IOException {
    Path file = Files.createDirectories(folder).resolve(".lock");
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var _ = channel.lock()) {
      return work.run();
    }
  }
}
