package dev.kubesim.engine.scenario;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Scenario files for tests. */
final class ScenarioTexts {
  /** Five lines, so that what follows starts on line 6. */
  static final String HEAD = """
      apiVersion: kubesim.dev/v1
      kind: Scenario
      metadata: {name: test}
      spec:
        controllers: [{main: com.example.ShopOperator}]
      """;

  private ScenarioTexts() {}

  static Path write(Path folder, String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads {@link #HEAD} with more of the spec. */
  static Scenario withSpec(Path folder, String spec) {
    return ScenarioFiles.read(write(folder, "test.yaml", HEAD + spec.indent(2)));
  }
}
