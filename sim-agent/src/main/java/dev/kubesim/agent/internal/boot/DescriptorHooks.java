package dev.kubesim.agent.internal.boot;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.RandomAccessFile;

/** What streams and channels do with an open file. All of it may run on any thread. */
public abstract class DescriptorHooks {
  /** Simulated descriptors have numbers above this. */
  public static final int FIRST = 1 << 30;

  private static final int STANDARD_ERROR = 2;

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static DescriptorHooks installed;

  public static boolean isSimulated(int descriptor) {
    return descriptor > FIRST || (descriptor >= 0 && descriptor <= STANDARD_ERROR && Hooks.inside());
  }

  /** Whether {@code receiver} is a simulated {@code RandomAccessFile}. */
  public static boolean isSimulatedFile(Object receiver) throws IOException {
    return receiver instanceof RandomAccessFile file && installed.number(file.getFD()) > FIRST;
  }

  /** That method is native and public, so only its callers can be changed. */
  public static long getFilePointer(Object file) throws IOException {
    return installed.position(((RandomAccessFile) file).getFD());
  }

  public abstract int number(FileDescriptor descriptor);

  public abstract int readByte(FileDescriptor descriptor) throws IOException;

  public abstract int readBytes(FileDescriptor descriptor, byte[] bytes, int start, int length) throws IOException;

  public abstract void writeByte(FileDescriptor descriptor, int value) throws IOException;

  public abstract void writeBytes(FileDescriptor descriptor, byte[] bytes, int start, int length) throws IOException;

  public abstract int read(FileDescriptor descriptor, long address, int length) throws IOException;

  public abstract int pread(FileDescriptor descriptor, long address, int length, long position) throws IOException;

  public abstract long readv(FileDescriptor descriptor, long vector, int count) throws IOException;

  public abstract int write(FileDescriptor descriptor, long address, int length) throws IOException;

  public abstract int pwrite(FileDescriptor descriptor, long address, int length, long position) throws IOException;

  public abstract long writev(FileDescriptor descriptor, long vector, int count) throws IOException;

  public abstract long position(FileDescriptor descriptor) throws IOException;

  /** Only tells the position if {@code position} is negative. */
  public abstract long seek(FileDescriptor descriptor, long position) throws IOException;

  public abstract long skip(FileDescriptor descriptor, long count) throws IOException;

  public abstract long size(FileDescriptor descriptor) throws IOException;

  public abstract int available(FileDescriptor descriptor) throws IOException;

  public abstract int truncate(FileDescriptor descriptor, long length) throws IOException;

  public abstract void setLength(FileDescriptor descriptor, long length) throws IOException;

  /** A crash of a process loses nothing that it has written, so there is nothing to do. */
  public abstract int force(FileDescriptor descriptor);

  public abstract boolean isRegular(FileDescriptor descriptor) throws IOException;

  public abstract boolean isOther(FileDescriptor descriptor) throws IOException;

  public abstract int lock(FileDescriptor descriptor, boolean blocking, long start, long length, boolean shared)
      throws IOException;

  public abstract void release(FileDescriptor descriptor, long start, long length) throws IOException;

  /** Fills in what the JDK's table of locks knows a file by. It must differ for each process. */
  public abstract void identify(FileDescriptor descriptor, long[] key) throws IOException;

  public abstract long map(FileDescriptor descriptor, int protection, long position) throws IOException;

  /** False if the mapping is a real one. */
  public abstract boolean unmap(long address);

  /** The standard streams stay open, since they are every process's. */
  public abstract void close(FileDescriptor descriptor) throws IOException;

  public abstract void closeDropped(int descriptor) throws IOException;
}
