package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.Volume;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The files of a {@link Volume}. Projected ones are laid out and replaced as the kubelet does it. */
public final class MemoryVolume implements Volume {
  private static final String DATA = "..data";
  private static final String NEXT_DATA = "..data_tmp";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("'..'uuuu_MM_dd_HH_mm_ss.", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Directory root = new Directory(0777, Node.BUILT);
  private Map<String, byte[]> projected = Map.of();
  private @Nullable String folder;
  private int versions;

  @Override
  public void project(Map<String, byte[]> files, Instant now) {
    if (folder != null && files.keySet().equals(projected.keySet())
        && files.entrySet().stream().allMatch(file -> Arrays.equals(file.getValue(), projected.get(file.getKey())))) {
      return;
    }
    Map<String, byte[]> next = new TreeMap<>();
    Directory contents = new Directory(Node.DIRECTORY_MODE, now);
    files.forEach((path, bytes) -> {
      List<String> names = FileTree.split(path);
      if (names.isEmpty() || names.contains("..") || names.getFirst().startsWith("..")) {
        throw new IllegalArgumentException("\"" + path + "\" is not a path inside a volume");
      }
      next.put(path, bytes.clone());
      contents.putFile(withoutDots(path), new Content(bytes.clone()), now);
    });
    String nextFolder = STAMP.format(now) + ++versions;
    root.put(nextFolder, contents, now);
    Node data = new Node.Link(nextFolder, now);
    root.put(NEXT_DATA, data, now);
    root.remove(NEXT_DATA, now);
    root.put(DATA, data, now);
    relink(contents.names(), now);
    folder = nextFolder;
    projected = next;
  }

  private static String withoutDots(String path) {
    return String.join("/", FileTree.split(path).stream().filter(name -> !name.equals(".")).toList());
  }

  private void relink(Set<String> names, Instant now) {
    for (String name : names) {
      if (root.get(name) == null) {
        root.put(name, new Node.Link(DATA + "/" + name, now), now);
      }
    }
    if (folder != null && root.get(folder) instanceof Directory old) {
      Set<String> dropped = new TreeSet<>(old.names());
      dropped.removeAll(names);
      dropped.forEach(name -> root.remove(name, now));
      old.names().forEach(name -> old.remove(name, now));
      root.remove(folder, now);
      old.tellGone();
    }
  }

  /** What a mount of {@code subPath} shows. */
  Node find(String subPath) {
    try {
      Node found = new FileTree(root, new FileTree.Area(0, false)).find("/" + subPath, true).node();
      return Objects.requireNonNullElseGet(found, () -> made(subPath));
    } catch (FileError e) {
      return made(subPath);
    }
  }

  private Directory made(String subPath) {
    return root.folder(FileTree.split(withoutDots(subPath)), Node.now());
  }
}
