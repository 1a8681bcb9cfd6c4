package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.OldInterface;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldInterfacesTest {
  @Test
  void eachProcessHasItsOwnFieldsOfAnInterfaceThatWasCompiledForJava6(@TempDir Path folder) throws IOException {
    Path name = Path.of(OldInterface.Shared.class.getName().replace('.', '/') + ".class");
    Path classes = Path.of("target/test-classes");
    Files.createDirectories(folder.resolve(name).getParent());
    Files.write(folder.resolve(name), ClassFile.of().transformClass(ClassFile.of().parse(classes.resolve(name)),
        ClassTransform.endHandler(out -> out.withVersion(ClassFile.JAVA_6_VERSION, 0))));

    try (Application old = Application.load(List.of(folder, classes), Libraries.NONE);
        Harness harness = new Harness(1, old)) {
      harness.launch("a", OldInterface.class);
      harness.launch("b", OldInterface.class);

      assertThat(harness.runFor(Duration.ofSeconds(1))).filteredOn(line -> line.startsWith("count"))
          .containsExactly("count 1", "count 1");
    }
  }
}
