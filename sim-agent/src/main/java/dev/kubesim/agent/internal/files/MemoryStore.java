package dev.kubesim.agent.internal.files;

import java.nio.file.FileStore;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a process is told of a disk, whatever the machine has. */
final class MemoryStore extends FileStore {
  static final long TOTAL_BYTES = 100L << 30;
  static final long FREE_BYTES = 50L << 30;
  static final int BLOCK_BYTES = 4096;

  private final FileTree.Area area;

  MemoryStore(FileTree.Area area) {
    this.area = area;
  }

  @Override
  public String name() {
    return "overlay";
  }

  @Override
  public String type() {
    return "overlay";
  }

  @Override
  public boolean isReadOnly() {
    return area.readOnly();
  }

  @Override
  public long getTotalSpace() {
    return TOTAL_BYTES;
  }

  @Override
  public long getUsableSpace() {
    return FREE_BYTES;
  }

  @Override
  public long getUnallocatedSpace() {
    return FREE_BYTES;
  }

  @Override
  public long getBlockSize() {
    return BLOCK_BYTES;
  }

  @Override
  public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
    return type == BasicFileAttributeView.class || type == PosixFileAttributeView.class
        || type == FileOwnerAttributeView.class;
  }

  @Override
  public boolean supportsFileAttributeView(String name) {
    return List.of("basic", "posix", "owner", "unix").contains(name);
  }

  @Override
  public <V extends FileStoreAttributeView> @Nullable V getFileStoreAttributeView(Class<V> type) {
    return null;
  }

  @Override
  public Object getAttribute(String attribute) {
    return switch (attribute) {
      case "totalSpace" -> TOTAL_BYTES;
      case "usableSpace", "unallocatedSpace" -> FREE_BYTES;
      default -> throw new UnsupportedOperationException("'" + attribute + "' not recognized");
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MemoryStore store && store.area.equals(area);
  }

  @Override
  public int hashCode() {
    return area.hashCode();
  }

  @Override
  public String toString() {
    return name();
  }
}
