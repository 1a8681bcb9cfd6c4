package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.files.FileTree.Place;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** What one process can do with a path, as the system calls of these names do it for the user root. */
final class ProcessFiles {
  private static final int UMASK = 022;
  private static final int PERMISSIONS = 07777;
  private static final ProcessFiles OUTSIDE = new ProcessFiles(new Layout());

  private final Layout layout;

  private ProcessFiles(Layout layout) {
    this.layout = layout;
  }

  /** Those of the calling thread. */
  static ProcessFiles current() {
    return !Hooks.inside()
        ? OUTSIDE
        : ProcessContext.current().topic(ProcessFiles.class, process -> new ProcessFiles(new Layout(process.spec())));
  }

  Place find(String path, boolean follow) throws FileError {
    return layout.find(path, follow);
  }

  Node stat(String path, boolean follow) throws FileError {
    return find(path, follow).existing();
  }

  List<String> list(String path) throws FileError {
    return layout.list(find(path, true));
  }

  void access(String path, boolean write, boolean execute) throws FileError {
    Place place = find(path, true);
    Node node = place.existing();
    if (write) {
      place.writable();
    }
    if (execute && !(node instanceof Directory) && (node.mode & Node.EXECUTABLE) == 0) {
      throw Errno.EACCES.error();
    }
  }

  OpenFile open(String path, Set<StandardOpenOption> options, boolean follow, int mode) throws FileError {
    boolean exclusive = options.contains(StandardOpenOption.CREATE_NEW);
    Place place = find(path, follow && !exclusive);
    if (exclusive || (place.node() == null && options.contains(StandardOpenOption.CREATE))) {
      Node file = new RegularFile(mode & PERMISSIONS & ~UMASK, Node.now(), new Content(new byte[0]));
      create(place, file);
      return new OpenFile(place, file, options);
    }
    Node node = place.existing();
    if (node instanceof Node.Link) {
      throw Errno.ELOOP.error();
    }
    if (options.contains(StandardOpenOption.WRITE)) {
      if (node instanceof Directory) {
        throw Errno.EISDIR.error();
      }
      place.writable();
      if (node instanceof RegularFile file && options.contains(StandardOpenOption.TRUNCATE_EXISTING)) {
        file.clear();
        setModified(place, file, Node.now());
      }
    }
    return new OpenFile(place, node, options);
  }

  void mkdir(String path, int mode) throws FileError {
    create(find(path, false), new Directory(mode & PERMISSIONS & ~UMASK, Node.now()));
  }

  void symlink(String target, String path) throws FileError {
    create(find(path, false), new Node.Link(target, Node.now()));
  }

  void link(String existing, String path) throws FileError {
    Place from = find(existing, false);
    Node node = from.existing();
    Place to = find(path, false);
    if (node instanceof Directory && to.node() == null) {
      throw Errno.EPERM.error();
    }
    requireOneDevice(from, to);
    create(to, node);
    node.names++;
  }

  private static void create(Place place, Node node) throws FileError {
    if (place.node() != null) {
      throw Errno.EEXIST.error();
    }
    place.writable().parent().put(place.name(), node, Node.now());
  }

  String readlink(String path) throws FileError {
    if (stat(path, false) instanceof Node.Link link) {
      return link.target;
    }
    throw Errno.EINVAL.error();
  }

  /** Does what {@code rmdir} does if {@code directory}, and otherwise what {@code unlink} does. */
  void remove(String path, boolean directory) throws FileError {
    Place place = find(path, false);
    requireRemovable(place, directory);
    place.parent().remove(place.name(), Node.now());
    unname(place.existing());
  }

  private void requireRemovable(Place place, boolean directory) throws FileError {
    if (place.existing() instanceof Directory != directory) {
      throw (directory ? Errno.ENOTDIR : Errno.EISDIR).error();
    }
    if (place.writable().isMountPoint()) {
      throw Errno.EBUSY.error();
    }
    if (directory && !layout.list(place).isEmpty()) {
      throw Errno.ENOTEMPTY.error();
    }
  }

  private static void unname(Node node) {
    node.names--;
    if (node instanceof Directory folder) {
      folder.tellGone();
    }
  }

  void rename(String oldPath, String newPath) throws FileError {
    Place from = find(oldPath, false);
    Place to = find(newPath, false);
    Node node = from.existing();
    if (node == to.node()) {
      return;
    }
    if (from.isMountPoint() || to.isMountPoint()) {
      throw Errno.EBUSY.error();
    }
    requireOneDevice(from, to);
    from.writable();
    // By node, since the working folder has two paths.
    for (int end = to.path().lastIndexOf('/'); end > 0; end = to.path().lastIndexOf('/', end - 1)) {
      if (stat(to.path().substring(0, end), false) == node) {
        throw Errno.EINVAL.error();
      }
    }
    if (to.node() != null) {
      requireRemovable(to, node instanceof Directory);
      unname(to.node());
    }
    from.parent().remove(from.name(), Node.now());
    to.parent().put(to.name(), node, Node.now());
  }

  private static void requireOneDevice(Place from, Place to) throws FileError {
    if (from.area().device() != to.area().device()) {
      throw Errno.EXDEV.error();
    }
  }

  static void setMode(Place place, Node node, int mode) throws FileError {
    place.writable();
    node.mode = mode & PERMISSIONS;
    place.parent().tell(StandardWatchEventKinds.ENTRY_MODIFY, place.name());
  }

  static void setModified(Place place, Node node, Instant time) throws FileError {
    place.writable();
    node.modified = time;
    place.parent().tell(StandardWatchEventKinds.ENTRY_MODIFY, place.name());
  }

  /** Something to do with a process's files. */
  interface Action {
    void on(ProcessFiles files) throws FileError;
  }
}
