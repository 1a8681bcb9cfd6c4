package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.PathHooks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Jars that hold other jars, unpacked in memory. Every thread of this JVM can read them, as ordinary files. */
public final class UnpackedJars {
  static final Directory ROOT = Directory.empty();

  private UnpackedJars() {}

  /** Gives the folder that holds the entries of {@code jar}. Its name depends on those alone. */
  public static synchronized Path unpack(ZipFile jar) throws IOException {
    List<? extends ZipEntry> entries = jar.stream().toList();
    long digest = 0;
    for (ZipEntry entry : entries) {
      digest = digest * 1_000_003 + entry.getName().hashCode() * 31L + entry.getCrc();
    }
    String name = Long.toHexString(digest);
    if (ROOT.get(name) == null) {
      Directory folder = Directory.empty();
      for (ZipEntry entry : entries) {
        if (entry.isDirectory()) {
          folder.folder(FileTree.split(entry.getName()), Node.BUILT);
        } else {
          try (InputStream in = jar.getInputStream(entry)) {
            folder.putFile(entry.getName(), Content.offHeap(in.readAllBytes()), Node.BUILT);
          }
        }
      }
      ROOT.put(name, folder, Node.BUILT);
    }
    return Path.of(PathHooks.UNPACKED, name);
  }
}
