package dev.kubesim.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kubesim.engine.internal.files.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFileTest {
  @Test
  void aFullDiskLeavesTheEarlierFileAndNoPartOfTheNewOne(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.json"), "earlier");

    assertThatIOException().isThrownBy(() -> WholeFile.write(file, out -> {
      out.write(new byte[100_000]);
      throw new IOException("No space left on device");
    }));

    assertThat(folder.toFile().list()).containsOnly("a.json");
    assertThat(file).hasContent("earlier");
  }
}
