package dev.kubesim.agent.internal.boot;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileStore;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** What {@code java.io.File} asks of its own native code, and the services around both of the JDK's file APIs. */
public abstract class FileHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static FileHooks installed;

  public static boolean isCommon(File file) {
    return Hooks.inside() && installed.isCommonFile(file);
  }

  /** Whether a file is the same for every process, and for threads outside any. */
  public abstract boolean isCommonFile(File file);

  public abstract String canonicalize(String path);

  public abstract int getBooleanAttributes(File file);

  public abstract boolean checkAccess(File file, int access);

  public abstract long getLastModifiedTime(File file);

  public abstract long getLength(File file);

  public abstract boolean setPermission(File file, int access, boolean enable, boolean ownerOnly);

  public abstract boolean setReadOnly(File file);

  public abstract boolean setLastModifiedTime(File file, long millis);

  public abstract boolean createFileExclusively(String path) throws IOException;

  public abstract boolean delete(File file);

  public abstract String @Nullable [] list(File file);

  public abstract boolean createDirectory(File file);

  public abstract boolean rename(File from, File to);

  /** The total if {@code kind} is 0, and otherwise what is free. */
  public abstract long getSpace(File file, int kind);

  public abstract long getNameMax(String path);

  public abstract void openToRead(FileDescriptor descriptor, String path) throws FileNotFoundException;

  public abstract void openToWrite(FileDescriptor descriptor, String path, boolean append) throws FileNotFoundException;

  /** The lowest bit of {@code mode} says that it is only read. */
  public abstract void openForRandomAccess(FileDescriptor descriptor, String path, int mode)
      throws FileNotFoundException;

  public abstract String absolute(File file);

  public abstract File temporaryFolder();

  public abstract void deleteOnExit(String path);

  public abstract FileStore store(Path path) throws IOException;

  public abstract WatchService newWatchService();

  public abstract WatchKey watch(Path path, WatchService service, WatchEvent.Kind<?>[] kinds) throws IOException;

  /** The threads of asynchronous file channels. */
  public abstract ExecutorService channelThreads();

  /** Whether the jar at {@code url} is the same for every process, so that the JDK may keep it open for all. */
  public abstract boolean isCommonJar(URL url);
}
