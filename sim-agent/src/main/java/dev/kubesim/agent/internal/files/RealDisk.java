package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.process.Unsimulated;
import dev.kubesim.runtime.Choices;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a process's file system asks of the real one. Nothing here writes. */
final class RealDisk {
  private RealDisk() {}

  /** Null if there is no such entry, or if it is a device, a pipe or a socket, which would lead out of the run. */
  static @Nullable Node find(Path folder, String name) {
    try {
      return Unsimulated.call(() -> node(folder.resolve(name)));
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  private static @Nullable Node node(Path path) throws IOException {
    if (!Files.exists(path)) {
      return null;
    }
    BasicFileAttributes real = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (real.isSymbolicLink()) {
      return new Node.Link(Files.readSymbolicLink(path).toString(), Node.BUILT);
    }
    if (real.isDirectory()) {
      return new Directory(path, true);
    }
    // The same in every process, so that they share the JDK's index of a jar, and never that of a file in memory.
    long inode = Long.MIN_VALUE | Choices.scramble(
        Choices.scramble(Choices.scramble(path.hashCode()) + real.lastModifiedTime().toMillis()) + real.size());
    int mode = Node.FILE_MODE | (Files.isExecutable(path) ? Node.EXECUTABLE : 0);
    return real.isRegularFile() ? new RegularFile(mode, path, real.size(), inode) : null;
  }

  static List<String> list(Path folder) {
    String[] names = Unsimulated.call(() -> folder.toFile().list());
    return names == null ? List.of() : List.of(names);
  }

  static Content read(Path file, long size) throws FileError {
    if (size > Content.MOST_BYTES) {
      throw Errno.ENOSPC.error();
    }
    try {
      return new Content(Unsimulated.call(() -> Files.readAllBytes(file)));
    } catch (IOException e) {
      throw Errno.EACCES.error();
    }
  }

  static RandomAccessFile open(Path file) throws FileError {
    try {
      return Unsimulated.call(() -> new RandomAccessFile(file.toFile(), "r"));
    } catch (IOException e) {
      throw Errno.EACCES.error();
    }
  }
}
