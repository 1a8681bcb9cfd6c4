package dev.kubesim.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class ReplySocketTest {
  @Test
  void itsFolderIsPrivateAndIsGoneOnceTheWorkerHasConnected() throws IOException {
    try (ReplySocket socket = new ReplySocket()) {
      Path folder = socket.file().getParent();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder))).isEqualTo("rwx------");

      try (OutputStream worker = ReplySocket.connect(socket.file())) {
        worker.write("é\n".getBytes(StandardCharsets.UTF_8));
      }

      assertThat(folder).doesNotExist();
      assertThat(socket.replies().lines()).containsExactly("é");
    }
  }

  @Test
  void aWorkerThatEndsBeforeItConnectsIsNotWaitedFor() throws IOException {
    try (ReplySocket socket = new ReplySocket()) {
      socket.stopListening();

      assertThatThrownBy(socket::replies).isInstanceOf(ClosedChannelException.class);
      assertThat(socket.file().getParent()).doesNotExist();
    }
  }
}
