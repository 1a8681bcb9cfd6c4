package dev.kubesim.agent.internal.files;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Follows paths from a root, through links and mounts. Mounts are kept apart, since processes share their folders. */
final class FileTree {
  private static final int MOST_LINKS = 40;

  /** What a mount's files have in common. Only within one {@code device} can a file be renamed. */
  record Area(int device, boolean readOnly) {}

  /**
   * Where a path leads.
   *
   * @param path with no link in it, and empty for the root
   * @param node null if nothing is there yet
   */
  record Place(String path, Directory parent, String name, @Nullable Node node, Area area, boolean isMountPoint) {
    Node existing() throws FileError {
      if (node == null) {
        throw Errno.ENOENT.error();
      }
      return node;
    }

    Directory directory() throws FileError {
      if (existing() instanceof Directory directory) {
        return directory;
      }
      throw Errno.ENOTDIR.error();
    }

    Place writable() throws FileError {
      if (area.readOnly() && !(node instanceof Node.Device)) {
        throw Errno.EROFS.error();
      }
      return this;
    }

    String absolute() {
      return path.isEmpty() ? "/" : path;
    }
  }

  private final Place root;
  private final Map<String, Place> mounts = new HashMap<>();
  private final Map<String, String> parents = new HashMap<>();

  FileTree(Directory top, Area area) {
    root = new Place("", top, "", top, area, true);
  }

  static List<String> split(String path) {
    List<String> names = new ArrayList<>();
    for (String name : path.split("/", 0)) {
      if (!name.isEmpty()) {
        names.add(name);
      }
    }
    return names;
  }

  /** Puts {@code node} at {@code path}, below whatever folders it takes. It hides earlier mounts at or under it. */
  void mount(String path, Node node, Area area) {
    List<String> names = split(path);
    Place above = root;
    for (String name : names.subList(0, Math.max(0, names.size() - 1))) {
      Place next = findDirectory(above.path() + "/" + name);
      above = next != null ? next : add(above, name, Directory.empty(), above.area());
    }
    if (!names.isEmpty()) {
      String prefix = above.path() + "/" + names.getLast() + "/";
      mounts.keySet().removeIf(other -> other.startsWith(prefix));
      add(above, names.getLast(), node, area);
    }
  }

  /** Makes {@code ..} lead from the folder at {@code path} to {@code parent}. */
  void setParent(String path, String parent) {
    parents.put(path, parent);
  }

  private Place add(Place above, String name, Node node, Area area) {
    Directory parent = above.node() instanceof Directory directory ? directory : above.parent();
    Place place = new Place(above.path() + "/" + name, parent, name, node, area, true);
    mounts.put(place.path(), place);
    return place;
  }

  @Nullable
  Place findDirectory(String path) {
    try {
      Place place = find(path, true);
      return place.node() instanceof Directory ? place : null;
    } catch (FileError e) {
      return null;
    }
  }

  /** Follows an absolute path. Only its last name may be missing, and a link there is followed if {@code follow}. */
  Place find(String path, boolean follow) throws FileError {
    Deque<String> names = new ArrayDeque<>(split(path));
    Deque<Place> trail = new ArrayDeque<>();
    Place place = root;
    int links = 0;
    while (!names.isEmpty()) {
      String name = names.removeFirst();
      Directory folder = place.directory();
      String target = name.equals("..") ? parents.get(place.path()) : null;
      if (target == null && name.equals("..")) {
        place = trail.isEmpty() ? root : trail.removeLast();
      } else if (target == null && !name.equals(".")) {
        Place next = child(place, folder, name);
        if (next.node() instanceof Node.Link link && (follow || !names.isEmpty())) {
          target = link.target;
        } else {
          trail.addLast(place);
          place = next;
        }
      }
      if (target != null) {
        if (++links > MOST_LINKS) {
          throw Errno.ELOOP.error();
        }
        split(target).reversed().forEach(names::addFirst);
        if (target.startsWith("/")) {
          trail.clear();
          place = root;
        }
      }
    }
    return place;
  }

  private Place child(Place above, Directory folder, String name) {
    String path = above.path() + "/" + name;
    Place mounted = mounts.get(path);
    return mounted != null ? mounted : new Place(path, folder, name, folder.get(name), above.area(), false);
  }

  /** In order, since no real order is the same on two machines. */
  List<String> list(Place folder) throws FileError {
    SortedSet<String> names = folder.directory().names();
    for (Place mounted : mounts.values()) {
      if (mounted.path().equals(folder.path() + "/" + mounted.name())) {
        names.add(mounted.name());
      }
    }
    return List.copyOf(names);
  }
}
