package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Semaphore;

/** Standard streams that lead to the log of whichever process uses them, and as before for any other thread. */
final class Console {
  private static final int LONGEST_LINE_BYTES = 16 * 1024;

  private Console() {}

  /** A test framework may swap the streams at any time, so this is checked for each machine. */
  static void install() {
    if (!(System.out instanceof Output)) {
      System.setOut(new Output(System.out));
    }
    if (!(System.err instanceof Output)) {
      System.setErr(new Output(System.err));
    }
    if (!(System.in instanceof Input)) {
      System.setIn(new Input(System.in));
    }
  }

  static void log(RunningProcess process, byte[] bytes, int offset, int length) {
    ByteArrayOutputStream line = process.state().unfinishedLine();
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n' || line.size() + i - start >= LONGEST_LINE_BYTES) {
        line.write(bytes, start, i - start);
        process.listener().logged(line.toString(StandardCharsets.UTF_8));
        line.reset();
        start = bytes[i] == '\n' ? i + 1 : i;
      }
    }
    line.write(bytes, start, offset + length - start);
  }

  private static final class Output extends PrintStream {
    Output(PrintStream host) {
      super(new OutputStream() {
        @Override
        public void write(int b) {
          write(new byte[]{(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
          if (!Hooks.inside()) {
            host.write(bytes, offset, length);
            host.flush();
          } else if (ThreadScheduler.current().process().isAlive()) {
            log(ThreadScheduler.current().process(), bytes, offset, length);
          }
        }
      }, false, StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
      flush(); // One process must not close the stream for all.
    }
  }

  /** Nobody types into a container, so a process that reads its input waits for ever. */
  private static final class Input extends InputStream {
    private final InputStream host;

    Input(InputStream host) {
      this.host = host;
    }

    @Override
    public int read() throws IOException {
      blockIfSimulated();
      return host.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      blockIfSimulated();
      return host.read(bytes, offset, length);
    }

    private static void blockIfSimulated() {
      if (Hooks.inside()) {
        new Semaphore(0).acquireUninterruptibly();
      }
    }
  }
}
