package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.Disk;
import dev.kubesim.agent.internal.Mount;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.agent.internal.boot.PathHooks;
import dev.kubesim.agent.internal.files.FileTree.Area;
import dev.kubesim.agent.internal.files.Node.Device;
import dev.kubesim.agent.internal.process.Unsimulated;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What is where in a process's file system as it starts. */
public final class Layout {
  public static final String HOME = "/home/kubesim";
  /** Another name for the folder that kubesim was started in, which is the same on every machine. */
  public static final String WORKING = HOME + "/app";
  public static final String TEMPORARY = "/tmp";

  private static final String REAL_WORKING = Unsimulated.call(() -> System.getProperty("user.dir"));
  private static final List<Path> OWN_CODE = ownCode();
  private static final Area READ_ONLY = new Area(-1, true);

  private final String working;
  private final FileTree tree;
  /** The same files without the volumes, for code that one of them would hide. */
  private final FileTree unmounted;
  private final List<String> hiddenCode = new ArrayList<>();

  /** For threads outside any process, which come here only for unpacked jars. */
  Layout() {
    working = "/";
    tree = new FileTree(Directory.empty(), READ_ONLY);
    unmounted = tree;
    tree.mount(PathHooks.UNPACKED, UnpackedJars.ROOT, READ_ONLY);
  }

  Layout(ProcessSpec spec) {
    Disk disk = spec.disk();
    working = working(spec);
    Directory root = new Directory(Path.of("/"), true);
    Area own = new Area(0, disk.readOnlyRoot());
    unmounted = new FileTree(root, own);
    tree = new FileTree(root, own);
    tree.mount(TEMPORARY, new Directory(Path.of(TEMPORARY), false), own);
    FileTree.Place start = tree.findDirectory(REAL_WORKING);
    // These would describe this machine, or hold its credentials.
    for (String path : List.of("/proc", "/sys", "/var/run", HOME)) {
      tree.mount(path, Directory.empty(), own);
    }
    tree.mount(WORKING, start != null && start.node() != null ? start.node() : Directory.empty(), own);
    tree.setParent(WORKING, REAL_WORKING.substring(0, REAL_WORKING.lastIndexOf('/') + 1));
    tree.mount("/dev", devices(), new Area(-2, false));
    tree.mount(PathHooks.UNPACKED, UnpackedJars.ROOT, READ_ONLY);

    List<Path> code = new ArrayList<>(OWN_CODE);
    code.addAll(spec.application().classpath());
    int device = 0;
    for (Mount mount : disk.mounts().stream().sorted(Comparator.comparing(Mount::path)).toList()) {
      Node node = ((MemoryVolume) mount.volume()).find(mount.subPath());
      tree.mount(mount.path(), node, new Area(++device, mount.readOnly()));
      Path hidden = Path.of(mount.path());
      for (Path entry : code) {
        if (entry.startsWith(hidden)) {
          hiddenCode.add(entry.toString());
        }
      }
    }
    if (tree.findDirectory(working) == null) {
      tree.mount(working, Directory.empty(), own);
    }
  }

  /** The folder that a process's relative paths start from. */
  static String working(ProcessSpec spec) {
    return spec.properties().getOrDefault("user.dir", WORKING);
  }

  private static List<Path> ownCode() {
    return Unsimulated.call(() -> {
      List<Path> paths = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
        paths.add(Path.of(entry).toAbsolutePath());
      }
      return List.copyOf(paths);
    });
  }

  private static Directory devices() {
    Directory folder = Directory.empty();
    Map.of("null", Device.Kind.NULL, "zero", Device.Kind.ZERO, "random", Device.Kind.RANDOM, "urandom",
        Device.Kind.RANDOM, "stdout", Device.Kind.CONSOLE, "stderr", Device.Kind.CONSOLE)
        .forEach((name, kind) -> folder.put(name, new Device(kind), Node.BUILT));
    folder.put("shm", new Directory(Path.of("/dev/shm"), false), Node.BUILT);
    return folder;
  }

  FileTree.Place find(String path, boolean follow) throws FileError {
    String absolute = path.startsWith("/") ? path : working + "/" + path;
    for (String code : hiddenCode) {
      if (absolute.equals(code) || absolute.startsWith(code + "/")) {
        return unmounted.find(absolute, follow);
      }
    }
    return tree.find(absolute, follow);
  }

  List<String> list(FileTree.Place folder) throws FileError {
    return tree.list(folder);
  }
}
