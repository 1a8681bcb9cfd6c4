package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCommandTest {
  @Test
  void aFailureIsWordedWithoutTheTerminalsColours(@TempDir Path folder) throws IOException {
    Path wrapper = Files.writeString(folder.resolve("mvnw"), "#!/bin/sh\nprintf '\\033[0m[ERROR] no\\n'\nexit 1\n");
    Files.setPosixFilePermissions(wrapper, PosixFilePermissions.fromString("rwx------"));

    assertThatThrownBy(() -> new BuildCommand(folder, "mvn", "mvnw").run(folder, List.of(), List::getFirst))
        .hasMessageEndingWith(": [ERROR] no");
  }
}
