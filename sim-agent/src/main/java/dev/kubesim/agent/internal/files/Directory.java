package dev.kubesim.agent.internal.files;

import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A folder. One that lies over a real folder takes in that folder's entries as they are asked for. */
final class Directory extends Node {
  private static final int SIZE = 4096;

  private final Map<String, Node> entries = new ConcurrentHashMap<>();
  private final Set<String> deleted = new HashSet<>();
  private final Set<String> unlisted = new HashSet<>();
  private final List<Observer> observers = new ArrayList<>();
  private final @Nullable Path real;
  private final boolean listsReal;

  Directory(int mode, Instant modified) {
    super(mode, modified);
    this.real = null;
    this.listsReal = false;
  }

  /** Lies over {@code real}. Unless {@code listsReal}, a real entry is found only by asking for its name. */
  Directory(Path real, boolean listsReal) {
    super(DIRECTORY_MODE, BUILT);
    this.real = real;
    this.listsReal = listsReal;
  }

  static Directory empty() {
    return new Directory(DIRECTORY_MODE, BUILT);
  }

  @Nullable
  Node get(String name) {
    Node entry = entries.get(name);
    if (entry == null && real != null && !deleted.contains(name)) {
      entry = RealDisk.find(real, name);
      if (entry != null) {
        entries.put(name, entry);
        if (!listsReal) {
          unlisted.add(name);
        }
      }
    }
    return entry;
  }

  NavigableSet<String> names() {
    NavigableSet<String> all = new TreeSet<>();
    if (real != null && listsReal) {
      RealDisk.list(real).stream().filter(name -> get(name) != null).forEach(all::add);
    }
    all.addAll(entries.keySet());
    all.removeAll(unlisted);
    return all;
  }

  /** Adds or replaces an entry. */
  void put(String name, Node node, Instant now) {
    entries.put(name, node);
    unlisted.remove(name);
    modified = now;
    tell(StandardWatchEventKinds.ENTRY_CREATE, name);
  }

  void remove(String name, Instant now) {
    entries.remove(name);
    if (real != null) {
      deleted.add(name);
    }
    modified = now;
    tell(StandardWatchEventKinds.ENTRY_DELETE, name);
  }

  /** The folder at a relative path of plain names, made along with its parents if need be. */
  Directory folder(List<String> path, Instant now) {
    Directory folder = this;
    for (String name : path) {
      if (folder.get(name) instanceof Directory next) {
        folder = next;
      } else {
        Directory made = new Directory(DIRECTORY_MODE, now);
        folder.put(name, made, now);
        folder = made;
      }
    }
    return folder;
  }

  /** Adds a file at a relative path of plain names. */
  void putFile(String path, Content content, Instant now) {
    List<String> parts = FileTree.split(path);
    folder(parts.subList(0, parts.size() - 1), now).put(parts.getLast(), new RegularFile(FILE_MODE, now, content), now);
  }

  void tell(WatchEvent.Kind<Path> kind, String name) {
    if (!observers.isEmpty()) {
      List.copyOf(observers).forEach(observer -> observer.changed(kind, name));
    }
  }

  /** It has lost its last name. */
  void tellGone() {
    List.copyOf(observers).forEach(Observer::gone);
  }

  List<Observer> observers() {
    return observers;
  }

  @Override
  long size() {
    return SIZE;
  }

  /** Hears of changes to a folder. */
  interface Observer {
    void changed(WatchEvent.Kind<Path> kind, String name);

    void gone();
  }
}
