package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.FileHooks;
import dev.kubesim.agent.internal.boot.PathHooks;
import dev.kubesim.agent.internal.files.FileTree.Place;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileStore;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;

/** Answers {@link FileHooks} from the calling thread's {@link ProcessFiles}. */
public final class FileInterception extends FileHooks {
  /** As {@code java.io.FileSystem} numbers them. */
  private static final int EXISTS = 1;
  private static final int REGULAR = 2;
  private static final int DIRECTORY = 4;
  private static final int WRITE_ACCESS = 2;
  private static final int EXECUTE_ACCESS = 1;
  private static final int LONGEST_NAME = 255;
  private static final int NEW_FILE_MODE = 0666;

  @Override
  public String canonicalize(String path) {
    try {
      Place place = ProcessFiles.current().find(path, true);
      place.existing();
      return place.absolute();
    } catch (FileError e) {
      // The part that does not exist is only tidied.
      File file = new File(path).getAbsoluteFile();
      File parent = new File(canonicalize(String.valueOf(file.getParent())));
      return switch (file.getName()) {
        case "." -> parent.getPath();
        case ".." -> parent.getParent() == null ? "/" : parent.getParent();
        default -> new File(parent, file.getName()).getPath();
      };
    }
  }

  @Override
  public int getBooleanAttributes(File file) {
    return switch (node(file)) {
      case null -> 0;
      case RegularFile _ -> EXISTS | REGULAR;
      case Directory _ -> EXISTS | DIRECTORY;
      case Node.Link _,Node.Device _ -> EXISTS;
    };
  }

  @Override
  public boolean checkAccess(File file, int access) {
    return succeeds(files -> files.access(file.getPath(), access == WRITE_ACCESS, access == EXECUTE_ACCESS));
  }

  @Override
  public long getLastModifiedTime(File file) {
    Node node = node(file);
    return node == null ? 0 : node.modified.toEpochMilli();
  }

  @Override
  public long getLength(File file) {
    Node node = node(file);
    return node == null ? 0 : node.size();
  }

  @Override
  public boolean setPermission(File file, int access, boolean enable, boolean ownerOnly) {
    int bits = access * (ownerOnly ? 0100 : 0111);
    return succeeds(files -> {
      Place place = files.find(file.getPath(), true);
      Node node = place.existing();
      ProcessFiles.setMode(place, node, enable ? node.mode | bits : node.mode & ~bits);
    });
  }

  @Override
  public boolean setReadOnly(File file) {
    return setPermission(file, WRITE_ACCESS, false, false);
  }

  @Override
  public boolean setLastModifiedTime(File file, long millis) {
    return succeeds(files -> {
      Place place = files.find(file.getPath(), true);
      ProcessFiles.setModified(place, place.existing(), Instant.ofEpochMilli(millis));
    });
  }

  @Override
  public boolean createFileExclusively(String path) throws IOException {
    try {
      ProcessFiles.current().open(path, Set.of(StandardOpenOption.CREATE_NEW), false, NEW_FILE_MODE);
      return true;
    } catch (FileError e) {
      if (e.errno() == Errno.EEXIST) {
        return false;
      }
      throw e.asIoException();
    }
  }

  @Override
  public boolean delete(File file) {
    return succeeds(files -> files.remove(file.getPath(), files.stat(file.getPath(), false) instanceof Directory));
  }

  @Override
  public String @Nullable [] list(File file) {
    try {
      return ProcessFiles.current().list(file.getPath()).toArray(String[]::new);
    } catch (FileError e) {
      return null;
    }
  }

  @Override
  public boolean createDirectory(File file) {
    return succeeds(files -> files.mkdir(file.getPath(), Node.DIRECTORY_MODE));
  }

  @Override
  public boolean rename(File from, File to) {
    return succeeds(files -> files.rename(from.getPath(), to.getPath()));
  }

  @Override
  public long getSpace(File file, int kind) {
    return node(file) == null ? 0 : kind == 0 ? MemoryStore.TOTAL_BYTES : MemoryStore.FREE_BYTES;
  }

  @Override
  public long getNameMax(String path) {
    return LONGEST_NAME;
  }

  @Override
  public void openToRead(FileDescriptor descriptor, String path) throws FileNotFoundException {
    open(descriptor, path, Set.of());
  }

  @Override
  public void openToWrite(FileDescriptor descriptor, String path, boolean append) throws FileNotFoundException {
    open(descriptor, path, EnumSet.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE,
        append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING));
  }

  @Override
  public void openForRandomAccess(FileDescriptor descriptor, String path, int mode) throws FileNotFoundException {
    open(descriptor, path, (mode & 1) != 0 ? Set.of() : Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE));
  }

  @Override
  public String absolute(File file) {
    return (file.isAbsolute() ? file : new File(Layout.working(ProcessContext.current().spec()), file.getPath()))
        .getPath();
  }

  @Override
  public File temporaryFolder() {
    return new File(ProcessContext.current().spec().properties().getOrDefault("java.io.tmpdir", Layout.TEMPORARY));
  }

  @Override
  public void deleteOnExit(String path) {
    ProcessContext.current().atExit(() -> delete(new File(path)));
  }

  @Override
  public FileStore store(Path path) throws IOException {
    try {
      Place place = ProcessFiles.current().find(path.toString(), true);
      place.existing();
      return new MemoryStore(place.area());
    } catch (FileError e) {
      throw new NoSuchFileException(path.toString());
    }
  }

  @Override
  public WatchService newWatchService() {
    FolderWatcher watcher = new FolderWatcher();
    ProcessContext.current().atDeath(watcher::cancelAll);
    return watcher;
  }

  @Override
  public WatchKey watch(Path path, WatchService service, WatchEvent.Kind<?>[] kinds) throws IOException {
    if (!(service instanceof FolderWatcher watcher)) {
      throw new ProviderMismatchException();
    }
    return switch (node(path.toFile())) {
      case null -> throw new NoSuchFileException(path.toString());
      case Directory folder -> watcher.register(path, folder, List.of(kinds));
      default -> throw new NotDirectoryException(path.toString());
    };
  }

  @Override
  public ExecutorService channelThreads() {
    return ProcessContext.current()
        .topic(ChannelThreads.class, _ -> new ChannelThreads(Executors.newCachedThreadPool()))
        .pool();
  }

  @Override
  public boolean isCommonFile(File file) {
    return file.getPath().startsWith(PathHooks.UNPACKED)
        || (node(file) instanceof RegularFile found && file.toPath().normalize().equals(found.real()));
  }

  @Override
  public boolean isCommonJar(URL url) {
    try {
      return isCommonFile(new File(url.toURI().getSchemeSpecificPart()));
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static void open(FileDescriptor descriptor, String path, Set<StandardOpenOption> options)
      throws FileNotFoundException {
    try {
      if (path.isEmpty()) {
        throw Errno.ENOENT.error();
      }
      OpenFile file = ProcessFiles.current().open(path, options, true, NEW_FILE_MODE);
      if (file.node instanceof Directory) {
        throw Errno.EISDIR.error();
      }
      SharedSecrets.getJavaIOFileDescriptorAccess().set(descriptor, Descriptors.add(file));
      SharedSecrets.getJavaIOFileDescriptorAccess().setAppend(descriptor, options.contains(StandardOpenOption.APPEND));
    } catch (FileError e) {
      throw new FileNotFoundException(path + " (" + e.getMessage() + ")");
    }
  }

  private static @Nullable Node node(File file) {
    try {
      return ProcessFiles.current().find(file.getPath(), true).node();
    } catch (FileError e) {
      return null;
    }
  }

  private static boolean succeeds(ProcessFiles.Action action) {
    try {
      action.on(ProcessFiles.current());
      return true;
    } catch (FileError e) {
      return false;
    }
  }

  private record ChannelThreads(ExecutorService pool) {}
}
