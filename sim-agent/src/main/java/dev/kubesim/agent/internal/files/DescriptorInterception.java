package dev.kubesim.agent.internal.files;

import dev.kubesim.agent.internal.boot.DescriptorHooks;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.process.ProcessContext;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;

/** Answers {@link DescriptorHooks} from the files that {@link Descriptors} holds. */
public final class DescriptorInterception extends DescriptorHooks {
  /** As {@code sun.nio.ch.FileDispatcher} numbers them. */
  private static final int NO_LOCK = -1;
  private static final int LOCKED = 0;
  private static final int TRY_AGAIN = 2;
  private static final int PRIVATE_MAPPING = 2;
  private static final long LOCK_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final int IOVEC_BYTES = 2 * Long.BYTES;

  /** By address. Being here keeps their memory from being freed. */
  private final Map<Long, Mapping> mappings = new ConcurrentHashMap<>();
  private final AtomicLong processes = new AtomicLong();

  @Override
  public int number(FileDescriptor descriptor) {
    return SharedSecrets.getJavaIOFileDescriptorAccess().get(descriptor);
  }

  @Override
  public int readByte(FileDescriptor descriptor) throws IOException {
    byte[] one = new byte[1];
    return readBytes(descriptor, one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int readBytes(FileDescriptor descriptor, byte[] bytes, int start, int length) throws IOException {
    return Descriptors.get(descriptor).read(Memory.of(bytes, start, length));
  }

  @Override
  public void writeByte(FileDescriptor descriptor, int value) throws IOException {
    writeBytes(descriptor, new byte[]{(byte) value}, 0, 1);
  }

  @Override
  public void writeBytes(FileDescriptor descriptor, byte[] bytes, int start, int length) throws IOException {
    Descriptors.get(descriptor).write(Memory.of(bytes, start, length));
  }

  @Override
  public int read(FileDescriptor descriptor, long address, int length) throws IOException {
    return Descriptors.get(descriptor).read(Memory.at(address, length));
  }

  @Override
  public int pread(FileDescriptor descriptor, long address, int length, long position) throws IOException {
    return Descriptors.get(descriptor).read(position, Memory.at(address, length));
  }

  @Override
  public long readv(FileDescriptor descriptor, long vector, int count) throws IOException {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += Math.max(0, Descriptors.get(descriptor).read(element(vector, i)));
    }
    return total == 0 ? -1 : total;
  }

  @Override
  public int write(FileDescriptor descriptor, long address, int length) throws IOException {
    return Descriptors.get(descriptor).write(Memory.at(address, length));
  }

  @Override
  public int pwrite(FileDescriptor descriptor, long address, int length, long position) throws IOException {
    return Descriptors.get(descriptor).write(position, Memory.at(address, length));
  }

  @Override
  public long writev(FileDescriptor descriptor, long vector, int count) throws IOException {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += Descriptors.get(descriptor).write(element(vector, i));
    }
    return total;
  }

  @Override
  public long position(FileDescriptor descriptor) throws IOException {
    return Descriptors.get(descriptor).position;
  }

  @Override
  public long seek(FileDescriptor descriptor, long position) throws IOException {
    if (position >= 0) {
      Descriptors.get(descriptor).position = position;
    }
    return position(descriptor);
  }

  @Override
  public long skip(FileDescriptor descriptor, long count) throws IOException {
    long position = position(descriptor) + count;
    if (position < 0) {
      throw Errno.EINVAL.error().asIoException();
    }
    seek(descriptor, position);
    return count;
  }

  @Override
  public long size(FileDescriptor descriptor) throws IOException {
    return Descriptors.get(descriptor).size();
  }

  @Override
  public int available(FileDescriptor descriptor) throws IOException {
    return Math.clamp(size(descriptor) - position(descriptor), 0, Integer.MAX_VALUE);
  }

  @Override
  public int truncate(FileDescriptor descriptor, long length) throws IOException {
    Descriptors.get(descriptor).resize(length);
    return 0;
  }

  @Override
  public void setLength(FileDescriptor descriptor, long length) throws IOException {
    truncate(descriptor, length);
    seek(descriptor, Math.min(length, position(descriptor)));
  }

  @Override
  public int force(FileDescriptor descriptor) {
    return 0;
  }

  @Override
  public boolean isRegular(FileDescriptor descriptor) throws IOException {
    return Descriptors.get(descriptor).node instanceof RegularFile;
  }

  @Override
  public boolean isOther(FileDescriptor descriptor) throws IOException {
    return Descriptors.get(descriptor).node instanceof Node.Device;
  }

  @Override
  public int lock(FileDescriptor descriptor, boolean blocking, long start, long length, boolean shared)
      throws IOException {
    if (!Hooks.inside() || !(Descriptors.get(descriptor).node instanceof RegularFile file)) {
      return LOCKED;
    }
    ProcessContext process = ProcessContext.current();
    if (file.locks.tryLock(process, start, length, shared)) {
      process.atDeath(() -> file.locks.releaseAll(process));
      return LOCKED;
    }
    if (!blocking) {
      return NO_LOCK;
    }
    // Not until the lock is free: the JDK looks in between whether the channel has been closed.
    LockSupport.parkNanos(LOCK_POLL_NANOS);
    return TRY_AGAIN;
  }

  @Override
  public void release(FileDescriptor descriptor, long start, long length) throws IOException {
    if (Hooks.inside() && Descriptors.get(descriptor).node instanceof RegularFile file) {
      file.locks.release(ProcessContext.current(), start, length);
    }
  }

  @Override
  public void identify(FileDescriptor descriptor, long[] key) throws IOException {
    key[0] = !Hooks.inside()
        ? 0
        : ProcessContext.current().topic(LockOwner.class, _ -> new LockOwner(processes.decrementAndGet())).number();
    key[1] = Descriptors.get(descriptor).node.inode;
  }

  @Override
  public long map(FileDescriptor descriptor, int protection, long position) throws IOException {
    try {
      if (!(Descriptors.get(descriptor).node instanceof RegularFile file)) {
        throw Errno.EINVAL.error();
      }
      Content content = protection == PRIVATE_MAPPING ? file.content().duplicate() : file.content();
      long address = content.address() + position;
      mappings.merge(address, new Mapping(content, 1), (old, _) -> new Mapping(content, old.users() + 1));
      return address;
    } catch (FileError e) {
      throw e.asIoException();
    }
  }

  @Override
  public boolean unmap(long address) {
    boolean simulated = mappings.containsKey(address);
    mappings.computeIfPresent(address,
        (_, old) -> old.users() == 1 ? null : new Mapping(old.content(), old.users() - 1));
    return simulated;
  }

  @Override
  public void close(FileDescriptor descriptor) throws IOException {
    if (number(descriptor) > FIRST) {
      Descriptors.close(number(descriptor));
      SharedSecrets.getJavaIOFileDescriptorAccess().set(descriptor, -1);
    }
  }

  @Override
  public void closeDropped(int descriptor) throws IOException {
    Descriptors.close(descriptor);
  }

  private static Memory element(long vector, int index) {
    long entry = vector + (long) index * IOVEC_BYTES;
    return Memory.at(Unsafe.getUnsafe().getLong(entry), (int) Unsafe.getUnsafe().getLong(entry + Long.BYTES));
  }

  private record Mapping(Content content, int users) {}

  private record LockOwner(long number) {}
}
