package dev.kubesim.agent.internal.boot;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The system calls behind {@code java.nio.file}. Each throws, or gives, what the JDK's own would. */
public abstract class PathHooks {
  /** Where jars are unpacked, in memory. */
  public static final String UNPACKED = "/kubesim-jars";

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static PathHooks installed;

  /** Whether a path or a file is the simulation's to answer for, on this thread. */
  public static boolean handles(Object path) {
    String text = path instanceof File file ? file.getPath() : path.toString();
    if (!Hooks.inside()) {
      return text.startsWith(UNPACKED);
    }
    // What the JDK learns of the machine, it learns once, and for all its threads.
    return !(text.equals("/dev/random") || text.equals("/dev/urandom") || text.startsWith("/proc/")
        || text.startsWith("/sys/")) || Hooks.insideProcess();
  }

  /** A simulated listing's handle is the negative of its descriptor. */
  public static boolean isListing(long handle) {
    return handle < -DescriptorHooks.FIRST && handle >= -Integer.MAX_VALUE;
  }

  public abstract int open(Path path, int flags, int mode) throws Exception;

  public abstract int openat(int folder, byte[] path, int flags, int mode) throws Exception;

  public abstract int dup(int descriptor) throws Exception;

  public abstract void close(int descriptor) throws IOException;

  public abstract void link(Path existing, Path path) throws Exception;

  public abstract void symlink(byte[] target, Path path) throws Exception;

  public abstract byte[] readlink(Path path) throws Exception;

  public abstract byte[] realpath(Path path) throws Exception;

  public abstract void unlink(Path path) throws Exception;

  public abstract void rmdir(Path path) throws Exception;

  public abstract void unlinkat(int folder, byte[] path, int flags) throws Exception;

  public abstract void mkdir(Path path, int mode) throws Exception;

  /** For what a process may not do at all, such as making a device. */
  public abstract void forbid() throws Exception;

  public abstract void rename(Path from, Path to) throws Exception;

  public abstract void renameat(int fromFolder, byte[] from, int toFolder, byte[] to) throws Exception;

  public abstract void stat(Path path, Object attributes) throws Exception;

  public abstract int stat2(Path path, Object attributes);

  public abstract void lstat(Path path, Object attributes) throws Exception;

  public abstract void fstat(int descriptor, Object attributes) throws Exception;

  public abstract void fstatat(int folder, byte[] path, int flags, Object attributes) throws Exception;

  public abstract int access(Path path, int wanted);

  /** Every file belongs to root, and stays so. */
  public abstract void chown(Path path, int user, int group) throws Exception;

  public abstract void fchown(int descriptor, int user, int group) throws Exception;

  public abstract void chmod(Path path, int mode) throws Exception;

  public abstract void fchmod(int descriptor, int mode) throws Exception;

  /** The JDK calls this and the next only with the working folder. */
  public abstract void fchmodat(int folder, Path path, int mode, int flags) throws Exception;

  public abstract void utimensat(int folder, Path path, long accessedNanos, long modifiedNanos, int flags)
      throws Exception;

  public abstract void futimens(int descriptor, long accessedNanos, long modifiedNanos) throws Exception;

  /** No file has extended attributes. */
  public abstract int fgetxattr(int descriptor, byte[] name, long address, int length) throws Exception;

  public abstract long opendir(Path path) throws Exception;

  public abstract long fdopendir(int descriptor) throws Exception;

  public abstract byte @Nullable [] readdir(long listing) throws Exception;

  public abstract void closedir(long listing) throws IOException;

  /** Copies all of one open file to another, and gives 0. */
  public abstract int copy(int target, int source) throws Exception;

  public abstract byte[] strerror(int number);

  public abstract byte[] workingFolder();
}
