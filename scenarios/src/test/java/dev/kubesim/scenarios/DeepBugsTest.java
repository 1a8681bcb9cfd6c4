package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bugs that random plans seldom reach. A search ends at its first failure, mostly within a hundred runs. */
class DeepBugsTest {
  private static final int MOST_RUNS = 1500;

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("dev.kubesim.scenarios.Samples#deep")
  void aGuidedSearchFindsItAndItsTwinSurvivesThatPlan(Path file) {
    ScenarioResult result = Samples.searched(file, MOST_RUNS);

    assertThat(Samples.report(result)).startsWith("FAILED")
        .contains("check \"" + Samples.expectedViolation(file).orElseThrow() + "\"");
    Plan plan = result.failures().getFirst().failure().plan();
    assertThat(plan.faults()).isNotEmpty();
    assertThat(Samples.report(Samples.replayed(ScenarioFiles.read(Samples.twin(file)), plan, 3))).startsWith("HELD");
  }

  @Test
  void anObjectOfTheSetUpThatWasMadeAnewIsNoLeftOver(@TempDir Path folder) throws IOException {
    String twin = Files.readString(Path.of("deep/fixed/hasty-restore.yaml"));
    Path file = Files.writeString(folder.resolve("there-and-back.yaml"),
        twin.substring(0, twin.indexOf("    - patch:")).replace("../..", Path.of("").toAbsolutePath().toString()) + """
                - settle: {}
                - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
                - patch: {target: webapp/shop, merge: {spec: {image: "shop:1"}}}
                - expectFresh: webapp/shop
              faults: []
            """);

    assertThat(Samples.report(Samples.searched(file, 20))).startsWith("HELD");
  }
}
