package dev.kubesim.agent.guests;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Programs that use files. The first argument names one, and the second a folder. */
public final class FileUser {
  private static Path folder;

  private FileUser() {}

  public static void main(String[] args) throws Exception {
    folder = Path.of(args[1]);
    switch (args[0]) {
      case "edits" -> edits(Arrays.asList(args).subList(2, args.length)).forEach(System.out::println);
      case "tour" -> tour(folder).forEach(System.out::println);
      case "names" -> names();
      case "zip" -> zip(args[2]);
      case "follow" -> follow();
      case "lock" -> lock();
      case "count" -> count();
      case "program" -> System.out.println(attempt(() -> new ProcessBuilder("helm", "version").start()));
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static List<String> edits(List<String> edits) throws IOException {
    return edits(folder, edits);
  }

  /** Carries out edits such as "move a b/c", and tells what came of each, and then what the folder holds. */
  public static List<String> edits(Path root, List<String> edits) throws IOException {
    Stream<String> outcomes = edits.stream().map(edit -> edit.split(" ", -1)).map(words -> {
      Path one = root.resolve(words[1]);
      Path other = root.resolve(words[2]);
      return words[0] + " " + attempt(() -> switch (words[0]) {
        case "write" -> Files.writeString(one, words[2]);
        case "append" -> Files.writeString(one, words[2], StandardOpenOption.APPEND);
        case "read" -> Files.readString(one);
        case "mkdir" -> Files.createDirectory(one);
        case "mkdirs" -> one.toFile().mkdirs();
        case "create" -> one.toFile().createNewFile();
        case "delete" -> Files.deleteIfExists(one);
        case "remove" -> one.toFile().delete();
        case "rename" -> one.toFile().renameTo(other.toFile());
        case "move" -> Files.move(one, other, StandardCopyOption.REPLACE_EXISTING);
        case "copy" -> Files.copy(one, other);
        case "link" -> Files.createLink(one, other);
        case "symlink" -> Files.createSymbolicLink(one, Path.of(words[2]));
        case "real" -> one.toRealPath();
        default -> throw new IllegalArgumentException(words[0]);
      }).replace(root.toString(), "").replaceAll("Exception.*", "");
    });
    List<String> told = outcomes.toList();
    try (Stream<Path> tree = Files.walk(root)) {
      return Stream.concat(told.stream(), tree.sorted().map(path -> "/" + root.relativize(path) + " "
          + (Files.isRegularFile(path) ? attempt(() -> Files.readString(path)) : Files.isDirectory(path)))).toList();
    }
  }

  /** Uses every way to read and write, on a folder that holds the file "given". */
  public static List<String> tour(Path root) throws Exception {
    File given = root.resolve("given").toFile();
    Stream.Builder<Object> seen = Stream.builder();
    try (OutputStream out = new FileOutputStream(given, true)) {
      out.write('!');
    }
    try (FileInputStream in = new FileInputStream(given); OutputStream out = new FileOutputStream(root + "/copy")) {
      seen.add(in.skip(2)).add(in.available()).add(in.read()).add(in.transferTo(out));
    }
    try (RandomAccessFile file = new RandomAccessFile(given, "rw")) {
      file.seek(20);
      file.writeLong(7);
      seen.add(file.getFilePointer()).add(file.length());
      MappedByteBuffer mapped = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 1, 30);
      mapped.put((byte) 'X');
      mapped.force();
      file.write(9);
      seen.add(mapped.get(27));
      file.setLength(5);
      file.getFD().sync();
      seen.add(file.getFilePointer()).add(file.read());
    }
    try (FileChannel channel = FileChannel.open(given.toPath(), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      ByteBuffer[] halves = {ByteBuffer.allocate(2), ByteBuffer.allocate(9)};
      seen.add(channel.read(halves)).add(channel.write(new ByteBuffer[]{halves[1].flip(), halves[0].flip()}));
    }
    try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(given.toPath())) {
      seen.add(channel.read(ByteBuffer.allocate(99), 4).get());
    }
    Files.setPosixFilePermissions(given.toPath(), PosixFilePermissions.fromString("rwxr-----"));
    Files.setLastModifiedTime(given.toPath(), FileTime.fromMillis(5000));
    Path kept = Files.copy(given.toPath(), root.resolve("kept"), StandardCopyOption.COPY_ATTRIBUTES);
    try (Stream<String> lines = Files.lines(kept)) {
      seen.add(lines.toList()).add(kept.toFile().lastModified()).add(kept.toFile().canExecute());
    }
    try (FileSystem zip = FileSystems.newFileSystem(root.resolve("a.zip"), Map.of("create", true))) {
      Files.copy(kept, zip.getPath("inside"));
    }
    try (ZipFile zip = new ZipFile(root + "/a.zip")) {
      seen.add(zip.getEntry("inside").getSize());
    }
    seen.add(new File(root + "/copy/../no/./such").getCanonicalPath().replace(root.toString(), ""));
    seen.add(attempt(() -> new FileInputStream(root.toFile())).replace(root.toString(), ""));
    return seen.add(given.delete()).build().map(String::valueOf).toList();
  }

  private static void names() throws Exception {
    Thread.sleep(1500);
    Path file = Files.createTempFile("a", ".txt");
    Files.createFile(folder.resolve("0"));
    try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
      out.write("direct\n".getBytes(StandardCharsets.UTF_8));
    }
    List.of(file, File.createTempFile("abc", null), Files.getLastModifiedTime(file), List.of(folder.toFile().list()),
        new File("x").getAbsolutePath(), Path.of("x").toAbsolutePath(), new File("/tmp").list().length,
        Files.exists(Path.of("pom.xml")) && Files.exists(Path.of("../sim-runtime"))).forEach(System.out::println);
  }

  private static void zip(String text) throws IOException {
    Path jar = folder.resolve("made.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("entry"));
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    try (InputStream in = URI.create("jar:" + jar.toUri() + "!/entry").toURL().openStream()) {
      System.out.println(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  private static void follow() throws Exception {
    System.out.println(attempt(() -> Files.writeString(folder.resolve("level"), "mine")));
    WatchService watcher = FileSystems.getDefault().newWatchService();
    folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
    while (true) {
      System.out.println(Files.readString(folder.resolve("level")) + " " + Files.readString(Path.of("/etc/fixed")));
      WatchKey key = watcher.take();
      System.out.println(key.pollEvents().getLast().context());
      key.reset();
    }
  }

  private static void lock() throws Exception {
    try (FileChannel channel =
        FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      FileLock lock = channel.tryLock();
      System.out.println(System.getenv("HOSTNAME") + (lock == null ? " waits" : " has it"));
      System.out.println(System.getenv("HOSTNAME") + " " + (lock == null ? channel.lock() : lock).isValid());
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  private static void count() throws IOException {
    File.createTempFile("kept", null, folder.toFile());
    File.createTempFile("gone", null, folder.toFile()).deleteOnExit();
    System.out.println(folder.toFile().list().length + " " + attempt(() -> Files.createFile(Path.of("/tmp/mine"))));
    System.exit(0);
  }

  private static String attempt(Callable<?> action) {
    try {
      return String.valueOf(action.call());
    } catch (Exception e) {
      return e.toString();
    }
  }
}
