package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.samples.Loop;
import dev.kubesim.samples.webapp.WebAppOperator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@Tag("slow")
@EnabledIfEnvironmentVariable(named = "XDG_CACHE_HOME", matches = ".*/target/cache")
class KeptClassesTest {
  private static final Path FOLDER = Path.of("target/cache/kubesim/classes");

  private static List<Path> lists() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(FOLDER))) {
      return files.toList();
    }
  }

  private static String digestOfANewWorker() {
    try (Search search = new Search(Samples.options("-Xmx256m"))) {
      return search.run(ScenarioFiles.read(Path.of("examples/scale-up.yaml")), 1).traceDigest();
    }
  }

  @Test
  void aWorkerLoadsWhatTheLastOneListedAndMakesTheSameRun() throws IOException {
    for (Path old : lists()) {
      Files.delete(old);
    }
    String digest = digestOfANewWorker();
    assertThat(lists()).hasSize(1);
    Path list = lists().getFirst();
    assertThat(Files.readAllLines(list)).contains(WebAppOperator.class.getName()).doesNotContain(Loop.class.getName());

    Files.writeString(list, "\na.Gone\n" + Loop.class.getName(), StandardOpenOption.APPEND);

    assertThat(digestOfANewWorker()).isEqualTo(digest);
    assertThat(Files.readAllLines(list)).contains(Loop.class.getName()).doesNotContain("a.Gone");
  }
}
