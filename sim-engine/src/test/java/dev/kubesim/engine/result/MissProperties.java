package dev.kubesim.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MissProperties {
  @Provide
  Arbitrary<Miss> misses() {
    Arbitrary<String> words = Arbitraries.of("a", "b", "c");
    return Combinators.combine(Arbitraries.of(Miss.Weight.class), words, words).as(Miss::new);
  }

  @Property(seed = "1", tries = 200)
  void runsAddUpAlikeInAnyOrder(@ForAll("misses") Miss one, @ForAll("misses") Miss two, @ForAll("misses") Miss three) {
    assertThat(one.and(two).and(three)).isEqualTo(three.and(one).and(two)).isEqualTo(one.and(two.and(three)));
  }

  @Property(seed = "1", tries = 50)
  void oneRunInWhichItHappenedIsEnough(@ForAll("misses") Miss miss) {
    assertThat(miss.and(Miss.NONE)).isEqualTo(Miss.NONE);
  }
}
