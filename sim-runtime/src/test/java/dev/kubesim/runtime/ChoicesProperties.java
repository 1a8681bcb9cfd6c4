package dev.kubesim.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChoicesProperties {
  @Property(seed = "1", tries = 100)
  void isSplitMix64(@ForAll long seed) {
    assertThat(Choices.of(seed).nextLong()).isEqualTo(new SplittableRandom(seed).nextLong());
  }

  @Property(seed = "1", tries = 100)
  void aStreamIgnoresEarlierDraws(@ForAll long seed, @ForAll String name) {
    Choices used = Choices.of(seed);
    used.nextLong();
    assertThat(used.stream(name).nextLong()).isEqualTo(Choices.of(seed).stream(name).nextLong())
        .isNotEqualTo(used.stream(name + "x").nextLong());
  }

  @Property(seed = "1", tries = 300)
  void staysWithinBounds(@ForAll long seed, @ForAll @IntRange(min = 1) int bound) {
    Choices choices = Choices.of(seed);
    Duration least = Duration.ofMillis(1);
    Duration most = Duration.ofMillis(bound);
    assertThat(choices.below(bound)).isBetween(0, bound - 1);
    assertThat(choices.between(least, most)).isBetween(least, most);
    assertThat(choices.acrossScales(least, most)).isBetween(least, most);
  }
}
