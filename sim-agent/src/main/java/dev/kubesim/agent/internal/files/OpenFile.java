package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.files.FileTree.Place;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file that has been opened, and a position in it. */
final class OpenFile {
  final Place place;
  final Node node;
  long position;
  /** For a folder that is being listed. */
  Iterator<String> entries = List.<String>of().iterator();

  private final boolean writes;
  private final boolean appends;
  /** Whoever opened a real file only to read it goes on reading that, even if the process then writes its own. */
  private final @Nullable RandomAccessFile real;
  private final long realSize;

  OpenFile(Place place, Node node, Set<StandardOpenOption> options) throws FileError {
    this.place = place;
    this.node = node;
    this.writes = options.contains(StandardOpenOption.WRITE);
    this.appends = options.contains(StandardOpenOption.APPEND);
    this.real = !writes && node instanceof RegularFile file && file.real() != null ? RealDisk.open(file.real()) : null;
    this.realSize = node.size();
  }

  long size() {
    return real == null ? node.size() : realSize;
  }

  /** Gives -1 at the end. */
  int read(Memory into) throws IOException {
    int count = read(position, into);
    position += Math.max(0, count);
    return count;
  }

  int read(long from, Memory into) throws IOException {
    if (into.length() == 0) {
      return 0;
    }
    try {
      int count = switch (node) {
        case RegularFile file -> real == null ? file.content().read(from, into) : readReal(real, from, into);
        case Node.Device device -> readDevice(device, into);
        case Directory _,Node.Link _ -> throw Errno.EISDIR.error();
      };
      return count > 0 ? count : -1;
    } catch (FileError e) {
      throw e.asIoException();
    }
  }

  private int readReal(RandomAccessFile file, long from, Memory into) throws IOException {
    byte[] bytes = new byte[Math.clamp(realSize - from, 0, into.length())];
    file.seek(from);
    return into.fill(bytes, Math.max(0, file.read(bytes)));
  }

  private static int readDevice(Node.Device device, Memory into) throws IOException {
    byte[] bytes = new byte[into.length()];
    return into.fill(bytes, switch (device.kind) {
      case NULL -> 0;
      case ZERO -> bytes.length;
      case CONSOLE -> System.in.read(bytes);
      case RANDOM -> {
        RandomHooks.installed.fillRandomly(bytes);
        yield bytes.length;
      }
    });
  }

  int write(Memory from) throws IOException {
    long at = appends ? size() : position;
    position = at + write(at, from);
    return from.length();
  }

  int write(long at, Memory from) throws IOException {
    try {
      if (from.length() == 0) {
        return 0;
      }
      if (!(node instanceof Node.Device device)) {
        writableContent().write(at, from);
        ProcessFiles.setModified(place, node, Node.now());
      } else if (device.kind == Node.Device.Kind.CONSOLE) {
        byte[] text = from.toArray();
        if (Hooks.inside()) {
          ProcessContext.current().log(text);
        }
      }
      return from.length();
    } catch (FileError e) {
      throw e.asIoException();
    }
  }

  void resize(long length) throws IOException {
    try {
      writableContent().resize(length);
      ProcessFiles.setModified(place, node, Node.now());
    } catch (FileError e) {
      throw e.asIoException();
    }
  }

  private Content writableContent() throws FileError {
    if (writes && node instanceof RegularFile file) {
      return file.content();
    }
    throw Errno.EBADF.error();
  }

  void close() throws IOException {
    if (real != null) {
      real.close();
    }
  }
}
