package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.PathHooks;
import dev.kubesim.agent.internal.files.FileTree.Place;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers {@link PathHooks} from the calling thread's {@link ProcessFiles}. */
public final class PathInterception extends PathHooks {
  private final UnixInternals unix = new UnixInternals();

  public PathInterception() throws ReflectiveOperationException {}

  @Override
  public int open(Path path, int flags, int mode) throws Exception {
    return call(files -> open(files, path.toString(), flags, mode));
  }

  @Override
  public int openat(int folder, byte[] path, int flags, int mode) throws Exception {
    return call(files -> open(files, at(folder, path), flags, mode));
  }

  @Override
  public int dup(int descriptor) throws Exception {
    return call(_ -> Descriptors.add(Descriptors.get(descriptor)));
  }

  @Override
  public void close(int descriptor) throws IOException {
    Descriptors.close(descriptor);
  }

  @Override
  public void link(Path existing, Path path) throws Exception {
    run(files -> files.link(existing.toString(), path.toString()));
  }

  @Override
  public void symlink(byte[] target, Path path) throws Exception {
    run(files -> files.symlink(new String(target, unix.names), path.toString()));
  }

  @Override
  public byte[] readlink(Path path) throws Exception {
    return call(files -> files.readlink(path.toString()).getBytes(unix.names));
  }

  @Override
  public byte[] realpath(Path path) throws Exception {
    return call(files -> {
      Place place = files.find(path.toString(), true);
      place.existing();
      return place.absolute().getBytes(unix.names);
    });
  }

  @Override
  public void unlink(Path path) throws Exception {
    run(files -> files.remove(path.toString(), false));
  }

  @Override
  public void rmdir(Path path) throws Exception {
    run(files -> files.remove(path.toString(), true));
  }

  @Override
  public void unlinkat(int folder, byte[] path, int flags) throws Exception {
    run(files -> files.remove(at(folder, path), (flags & unix.atRemoveDirectory) != 0));
  }

  @Override
  public void mkdir(Path path, int mode) throws Exception {
    run(files -> files.mkdir(path.toString(), mode));
  }

  @Override
  public void forbid() throws Exception {
    throw unix.exception(Errno.EPERM.error());
  }

  @Override
  public void rename(Path from, Path to) throws Exception {
    run(files -> files.rename(from.toString(), to.toString()));
  }

  @Override
  public void renameat(int fromFolder, byte[] from, int toFolder, byte[] to) throws Exception {
    run(files -> files.rename(at(fromFolder, from), at(toFolder, to)));
  }

  @Override
  public void stat(Path path, Object attributes) throws Exception {
    run(files -> unix.describe(files.stat(path.toString(), true), attributes));
  }

  @Override
  public int stat2(Path path, Object attributes) {
    return errno(files -> unix.describe(files.stat(path.toString(), true), attributes));
  }

  @Override
  public void lstat(Path path, Object attributes) throws Exception {
    run(files -> unix.describe(files.stat(path.toString(), false), attributes));
  }

  @Override
  public void fstat(int descriptor, Object attributes) throws Exception {
    run(_ -> unix.describe(Descriptors.get(descriptor).node, attributes));
  }

  @Override
  public void fstatat(int folder, byte[] path, int flags, Object attributes) throws Exception {
    run(files -> unix.describe(files.stat(at(folder, path), (flags & unix.atNoFollow) == 0), attributes));
  }

  @Override
  public int access(Path path, int wanted) {
    return errno(
        files -> files.access(path.toString(), (wanted & unix.mayWrite) != 0, (wanted & unix.mayExecute) != 0));
  }

  @Override
  public void chown(Path path, int user, int group) throws Exception {
    run(files -> files.find(path.toString(), false).writable().existing());
  }

  @Override
  public void fchown(int descriptor, int user, int group) throws Exception {
    run(_ -> Descriptors.get(descriptor).place.writable());
  }

  @Override
  public void chmod(Path path, int mode) throws Exception {
    fchmodat(0, path, mode, 0);
  }

  @Override
  public void fchmod(int descriptor, int mode) throws Exception {
    run(_ -> ProcessFiles.setMode(Descriptors.get(descriptor).place, Descriptors.get(descriptor).node, mode));
  }

  @Override
  public void fchmodat(int folder, Path path, int mode, int flags) throws Exception {
    run(files -> {
      Place place = files.find(path.toString(), (flags & unix.atNoFollow) == 0);
      ProcessFiles.setMode(place, place.existing(), mode);
    });
  }

  @Override
  public void utimensat(int folder, Path path, long accessedNanos, long modifiedNanos, int flags) throws Exception {
    run(files -> {
      Place place = files.find(path.toString(), (flags & unix.atNoFollow) == 0);
      ProcessFiles.setModified(place, place.existing(), Instant.EPOCH.plusNanos(modifiedNanos));
    });
  }

  @Override
  public void futimens(int descriptor, long accessedNanos, long modifiedNanos) throws Exception {
    run(_ -> {
      OpenFile file = Descriptors.get(descriptor);
      ProcessFiles.setModified(file.place, file.node, Instant.EPOCH.plusNanos(modifiedNanos));
    });
  }

  @Override
  public int fgetxattr(int descriptor, byte[] name, long address, int length) throws Exception {
    throw unix.exception(Errno.XATTR_NOT_FOUND.error());
  }

  @Override
  public long opendir(Path path) throws Exception {
    return fdopendir(call(files -> Descriptors.add(files.open(path.toString(), Set.of(), true, 0))));
  }

  @Override
  public long fdopendir(int descriptor) throws Exception {
    return call(files -> {
      OpenFile folder = Descriptors.get(descriptor);
      folder.entries = files.list(folder.place.absolute()).iterator();
      return (long) -descriptor;
    });
  }

  @Override
  public byte @Nullable [] readdir(long listing) throws Exception {
    OpenFile folder = call(_ -> Descriptors.get((int) -listing));
    return folder.entries.hasNext() ? folder.entries.next().getBytes(unix.names) : null;
  }

  @Override
  public void closedir(long listing) throws IOException {
    Descriptors.close((int) -listing);
  }

  @Override
  public int copy(int target, int source) throws Exception {
    OpenFile from = call(_ -> Descriptors.get(source));
    OpenFile to = call(_ -> Descriptors.get(target));
    byte[] buffer = new byte[MemoryStore.BLOCK_BYTES];
    for (int count; (count = from.read(Memory.of(buffer, 0, buffer.length))) > 0;) {
      to.write(Memory.of(buffer, 0, count));
    }
    return 0;
  }

  @Override
  public byte[] strerror(int number) {
    return unix.text(number).getBytes(unix.names);
  }

  @Override
  public byte[] workingFolder() {
    return Layout.working(ProcessContext.current().spec()).getBytes(unix.names);
  }

  private int open(ProcessFiles files, String path, int flags, int mode) throws FileError {
    return Descriptors.add(files.open(path, unix.options(flags), (flags & unix.noFollow) == 0, mode));
  }

  private String at(int folder, byte[] relative) throws FileError {
    String path = new String(relative, unix.names);
    return path.startsWith("/") ? path : Descriptors.get(folder).place.path() + "/" + path;
  }

  private <T> T call(Call<T> call) throws Exception {
    try {
      return call.on(ProcessFiles.current());
    } catch (FileError e) {
      throw unix.exception(e);
    }
  }

  private void run(ProcessFiles.Action action) throws Exception {
    try {
      action.on(ProcessFiles.current());
    } catch (FileError e) {
      throw unix.exception(e);
    }
  }

  private int errno(ProcessFiles.Action action) {
    try {
      action.on(ProcessFiles.current());
      return 0;
    } catch (FileError e) {
      return unix.number(e);
    }
  }

  private interface Call<T> {
    T on(ProcessFiles files) throws FileError;
  }
}
