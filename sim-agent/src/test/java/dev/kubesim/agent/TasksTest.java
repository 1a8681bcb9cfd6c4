package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Tasks;
import dev.kubesim.agent.internal.SimProcess;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TasksTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void onlyAFailureThatNobodyReadsIsADeadTask(long seed) {
    try (Harness harness = new Harness(seed)) {
      SimProcess process = harness.launch("a", Tasks.class);

      assertThat(harness.runFor(Duration.ofMinutes(1))).containsExactly("true", "true", "true", "true");
      assertThat(process.deadTasks()).extracting(task -> task.cause().getMessage() + " " + task.periodic())
          .containsExactlyInAnyOrder("unseen periodic true", "unseen submitted false", "unseen fork-join false",
              "unseen async false", "unseen last stage false");
    }
  }
}
