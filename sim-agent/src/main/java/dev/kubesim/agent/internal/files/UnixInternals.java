package dev.kubesim.agent.internal.files;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.nio.file.StandardOpenOption;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;

/** The private types and constants of the JDK's Unix file system. Making one checks that they exist. */
final class UnixInternals {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  /** The JDK has no names for these, which are the same on every Unix. */
  private static final Map<Errno, Integer> UNNAMED = Map.of(Errno.EPERM, 1, Errno.EBADF, 9, Errno.EBUSY, 16);

  final Charset names = Charset.forName(System.getProperty("sun.jnu.encoding"));
  final int noFollow = constant("O_NOFOLLOW");
  final int atNoFollow = constant("AT_SYMLINK_NOFOLLOW");
  final int atRemoveDirectory = constant("AT_REMOVEDIR");
  final int mayWrite = constant("W_OK");
  final int mayExecute = constant("X_OK");

  private final Map<StandardOpenOption, Integer> openFlags = Map.of(
      StandardOpenOption.WRITE, constant("O_WRONLY") | constant("O_RDWR"),
      StandardOpenOption.APPEND, constant("O_APPEND"), StandardOpenOption.CREATE, constant("O_CREAT"),
      StandardOpenOption.CREATE_NEW, constant("O_EXCL"), StandardOpenOption.TRUNCATE_EXISTING, constant("O_TRUNC"));
  private final int regular = constant("S_IFREG");
  private final int directory = constant("S_IFDIR");
  private final int link = constant("S_IFLNK");
  private final int device = constant("S_IFCHR");
  private final Map<Errno, Integer> errnos = new EnumMap<>(Errno.class);
  private final Constructor<?> exception = type("UnixException").getDeclaredConstructor(int.class);

  private final long mode = attribute("st_mode");
  private final long inode = attribute("st_ino");
  private final long links = attribute("st_nlink");
  private final long size = attribute("st_size");
  private final List<Long> seconds =
      List.of(attribute("st_atime_sec"), attribute("st_mtime_sec"), attribute("st_ctime_sec"));
  private final List<Long> nanos =
      List.of(attribute("st_atime_nsec"), attribute("st_mtime_nsec"), attribute("st_ctime_nsec"));

  UnixInternals() throws ReflectiveOperationException {
    exception.setAccessible(true);
    for (Errno errno : Errno.values()) {
      errnos.put(errno, UNNAMED.containsKey(errno) ? UNNAMED.get(errno) : constant(errno.name()));
    }
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName("sun.nio.fs." + name);
  }

  private static int constant(String name) throws ReflectiveOperationException {
    Field field = type("UnixConstants").getDeclaredField(name);
    field.setAccessible(true);
    return field.getInt(null);
  }

  private static long attribute(String name) throws ClassNotFoundException {
    return UNSAFE.objectFieldOffset(type("UnixFileAttributes"), name);
  }

  int number(FileError error) {
    return errnos.getOrDefault(error.errno(), 0);
  }

  String text(int number) {
    return errnos.entrySet().stream().filter(known -> known.getValue() == number).map(known -> known.getKey().text())
        .findAny().orElse("Error " + number);
  }

  Exception exception(FileError error) throws ReflectiveOperationException {
    return (Exception) exception.newInstance(number(error));
  }

  Set<StandardOpenOption> options(int flags) {
    Set<StandardOpenOption> options = EnumSet.noneOf(StandardOpenOption.class);
    openFlags.forEach((option, mask) -> {
      if ((flags & mask) != 0) {
        options.add(option);
      }
    });
    return options;
  }

  /** Fills a new {@code UnixFileAttributes}. Its owner, its group and its device stay 0. */
  void describe(Node node, Object attributes) {
    UNSAFE.putInt(attributes, mode, node.mode | switch (node) {
      case RegularFile _ -> regular;
      case Directory _ -> directory;
      case Node.Link _ -> link;
      case Node.Device _ -> device;
    });
    UNSAFE.putLong(attributes, inode, node.inode);
    UNSAFE.putInt(attributes, links, node.names);
    UNSAFE.putLong(attributes, size, node.size());
    long second = node.modified.getEpochSecond();
    long nano = node.modified.getNano();
    seconds.forEach(field -> UNSAFE.putLong(attributes, field, second));
    nanos.forEach(field -> UNSAFE.putLong(attributes, field, nano));
  }
}
