package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Reflections;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReflectionTest {
  @Test
  void aBeanIsCalledDirectlyAndAnswersAsThroughTheJdk() throws ReflectiveOperationException {
    try (Application application = Application.load(List.of(Path.of("target/test-classes")), Libraries.NONE);
        Harness harness = new Harness(1, application)) {
      harness.launch("one", Reflections.class);
      List<String> printed = harness.runFor(Duration.ofSeconds(1));

      assertThat(printed.getFirst()).isEqualTo("true");
      assertThat(printed.subList(1, printed.size())).isEqualTo(Reflections.outcomes())
          .contains("threw java.lang.IllegalArgumentException: refused", "Reflections");
    }
  }
}
