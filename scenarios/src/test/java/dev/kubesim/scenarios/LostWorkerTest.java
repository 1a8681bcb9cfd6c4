package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LostWorkerTest {
  @Test
  void aSearchOutlivesAWorkerThatSpinsInTheJdkAndOneThatDies() {
    try (Search search = new Search(
        Samples.options("-Xmx256m").withStrategy(Search.Strategy.RANDOM).withWatchdog(Duration.ofSeconds(3)))) {
      assertThat(Samples.report(search.run(Trial.main("Processes", "spins-in-the-jdk").scenario())))
          .startsWith("INCONCLUSIVE").contains("a thread is spinning", "BigInteger", "Processes.main");

      ScenarioResult lost = search.run(Trial.main("Processes", "runs-out-of-memory").and("faults: []").scenario());
      assertThat(Samples.report(lost)).startsWith("INCONCLUSIVE trial: a worker JVM ended unexpectedly")
          .contains("OutOfMemoryError");
      assertThat(lost.runs()).isGreaterThan(1);
      assertThat(lost.seed()).isEqualTo(Planner.seedOfRun(0, lost.runs() - 1));

      assertThat(Samples.report(search.run(ScenarioFiles.read(Path.of("examples/replicaset.yaml")), 1)))
          .startsWith("HELD");
    }
  }
}
