package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(ScenarioFiles.schema().toString());

  static List<Path> files() {
    return ScenarioFiles
        .find(List.of(Path.of("../scenarios"), Path.of("../benchmarks"), Path.of("../examples/shop-operator")));
  }

  @ParameterizedTest
  @MethodSource("files")
  void everyScenarioFits(Path file) throws IOException {
    assertThat(SCHEMA.validate(Files.readString(file), InputFormat.YAML)).isEmpty();

  }

  @ParameterizedTest
  @ValueSource(strings = {"eventualy: []", "faults: [watchdelay]", "steps: [{aply: a.yaml}]", "steps: [{wait: 30}]",
      "steps: [{scale: {target: a/b}}]", "always: [{count: {kind: Pod, atmost: 1}}]", "budgets: {write: 3}"})
  void aMistakeDoesNot(String line) {
    assertThat(SCHEMA.validate(ScenarioTexts.HEAD + "  " + line, InputFormat.YAML)).isNotEmpty();
  }
}
