package dev.kubesim.engine.internal.worker;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where one worker sends its replies, since the JVM and the user's code write to its standard streams. It is a Unix
 * domain socket in a folder that only this user can enter, and that is gone once the worker has connected.
 */
final class ReplySocket implements AutoCloseable {
  /** A socket's whole path must fit in about 100 bytes, and a build tool may set a temporary folder that is deep. */
  private static final int LONGEST_PARENT_BYTES = 64;

  private final ServerSocketChannel server;
  private final Path file;
  private @Nullable BufferedReader replies;

  ReplySocket() throws IOException {
    Path parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    boolean fits = parent.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_PARENT_BYTES;
    file = Files.createTempDirectory(fits ? parent : Path.of("/tmp"), "kubesim").resolve("s");
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(file));
    } catch (IOException e) {
      stopListening();
      throw e;
    }
  }

  /** The worker's end. */
  static OutputStream connect(Path file) throws IOException {
    try {
      return Channels.newOutputStream(SocketChannel.open(UnixDomainSocketAddress.of(file)));
    } finally {
      remove(file);
    }
  }

  Path file() {
    return file;
  }

  /** The first call waits until the worker connects, or until {@link #stopListening}. */
  BufferedReader replies() throws IOException {
    if (replies == null) {
      replies = new BufferedReader(Channels.newReader(server.accept(), StandardCharsets.UTF_8));
      stopListening();
    }
    return replies;
  }

  /** Any thread may call this. */
  void stopListening() {
    try {
      server.close();
      remove(file);
    } catch (IOException e) {
      // All that is left is an empty folder.
    }
  }

  private static void remove(Path file) throws IOException {
    Files.deleteIfExists(file);
    Files.deleteIfExists(file.resolveSibling(""));
  }

  /** Call it once the worker has ended. */
  @Override
  public void close() {
    stopListening();
    try {
      if (replies != null) {
        replies.close();
      }
    } catch (IOException e) {
      // Nothing is written through it, so nothing is lost.
    }
  }
}
