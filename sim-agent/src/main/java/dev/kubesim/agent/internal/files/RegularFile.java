package dev.kubesim.agent.internal.files;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file with contents. A real one is copied into memory when it is first opened for writing. */
final class RegularFile extends Node {
  final FileLocks locks = new FileLocks();

  private @Nullable Content content;
  private @Nullable Path real;
  private long realSize;

  RegularFile(int mode, Instant modified, Content content) {
    super(mode, modified);
    this.content = content;
  }

  RegularFile(int mode, Path real, long size, long inode) {
    super(mode, BUILT);
    this.real = real;
    this.realSize = size;
    this.inode = inode;
  }

  /** Where its contents are, if they are not in memory. */
  @Nullable
  Path real() {
    return real;
  }

  Content content() throws FileError {
    if (real != null) {
      takeOver(RealDisk.read(real, realSize));
    }
    return Objects.requireNonNull(content);
  }

  void clear() throws FileError {
    if (real != null) {
      takeOver(new Content(new byte[0]));
    }
    content().resize(0);
  }

  private void takeOver(Content copy) {
    content = copy;
    real = null;
    inode = newInode();
  }

  @Override
  long size() {
    return content == null ? realSize : content.size();
  }
}
