package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Chaos;
import dev.kubesim.agent.internal.Application;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DeterminismProperties {
  @Property(seed = "1", tries = 40)
  void aSeedGivesOneOutputAndAnotherSeedAnother(@ForAll long seed) {
    List<String> first = output(seed, Harness.GUESTS);
    assertThat(first).hasSize(2 * 28).isNotEqualTo(output(seed + 1, Harness.GUESTS))
        .isEqualTo(output(seed, Harness.GUESTS));
  }

  @Example
  void theRunThatLoadsTheClassesIsLikeAnyOther() {
    try (Application cold = Harness.load()) {
      assertThat(output(7, cold)).isEqualTo(output(7, cold)).isEqualTo(output(7, Harness.GUESTS));
    }
  }

  private static List<String> output(long seed, Application application) {
    try (Harness harness = new Harness(seed, application)) {
      harness.launch("a", Chaos.class);
      harness.launch("b", Chaos.class);
      return harness.runFor(Duration.ofMinutes(1));
    }
  }
}
