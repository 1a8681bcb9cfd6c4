package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.DescriptorHooks;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.access.SharedSecrets;

/**
 * The numbers of open files. They are far above any real one, so a system call that is given one can only fail. They
 * work on any thread, since the JDK keeps jars open for longer than a process lives, and closes what has been dropped.
 */
final class Descriptors {
  private static final Map<Integer, OpenFile> OPEN = new ConcurrentHashMap<>();
  private static final AtomicInteger LAST = new AtomicInteger(DescriptorHooks.FIRST);

  private Descriptors() {}

  static int add(OpenFile file) {
    int number = LAST.incrementAndGet();
    OPEN.put(number, file);
    if (file.node instanceof Directory && Hooks.inside()) {
      // The JDK does not close a listing that has been dropped.
      ProcessContext.current().atDeath(() -> OPEN.remove(number));
    }
    return number;
  }

  static OpenFile get(int number) throws FileError {
    OpenFile file = number < DescriptorHooks.FIRST ? standardStream() : OPEN.get(number);
    if (file == null) {
      throw Errno.EBADF.error();
    }
    return file;
  }

  static OpenFile get(FileDescriptor descriptor) throws IOException {
    try {
      return get(SharedSecrets.getJavaIOFileDescriptorAccess().get(descriptor));
    } catch (FileError e) {
      throw e.asIoException();
    }
  }

  private static OpenFile standardStream() throws FileError {
    Node console = new Node.Device(Node.Device.Kind.CONSOLE);
    FileTree.Place place = new FileTree.Place("", Directory.empty(), "", console, new FileTree.Area(0, false), true);
    return new OpenFile(place, console, Set.of(StandardOpenOption.WRITE));
  }

  static void close(int number) throws IOException {
    OpenFile file = OPEN.remove(number);
    if (file != null) {
      file.close();
    }
  }
}
