package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kubesim.agent.guests.Racers;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.DataRace;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Machine;
import dev.kubesim.agent.internal.Patch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RacesTest {
  private static final int SEEDS = 200;
  private static final Application APPLICATION = load();

  @ParameterizedTest
  @ValueSource(strings = {"writes", "view", "unmodifiable"})
  void twoThreadsInOneMapAreReportedOnlyIfOneCanLoseTime(String what) {
    assertThat(races(what, Machine.Order.PRIORITIES)).isEmpty();
    assertThat(races(what, Machine.Order.STALLS)).isNotEmpty().allSatisfy(race -> {
      assertThat(race.collection()).isEqualTo("java.util.HashMap");
      assertThat(List.of(race.writer().thread(), race.other().thread())).containsExactlyInAnyOrder("first", "second");
      assertThat(race.writer().stack().getFirst().getClassName()).isEqualTo(Racers.class.getName());
    });
  }

  /** The start shifts the scheduler's later draws, so the two counts need not be equal. */
  @Test
  void aLongStartDoesNotUseUpTheStalls() {
    assertThat(races("after a long start", Machine.Order.STALLS).size()).isPositive()
        .isCloseTo(races("writes", Machine.Order.STALLS).size(), withinPercentage(15));
  }

  @Test
  void aRaceInALibraryNamesTheLibrary() {
    assertThat(races("library", Machine.Order.STALLS)).isNotEmpty().allSatisfy(
        race -> assertThat(race.writer().stack().getFirst().getClassName()).isEqualTo(Racers.Registry.class.getName()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"locked", "wrapped", "concurrent", "unchanged"})
  void aSafeUseIsNoRace(String what) {
    assertThat(races(what, Machine.Order.STALLS)).isEmpty();
  }

  @Test
  void aThreadCanGetInBetweenTwoSynchronizedMethods() {
    List<Integer> seated = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      seated.add(Collections.frequency(run(seed, "seat", Machine.Order.STALLS, APPLICATION).lines, "seated"));
    }
    assertThat(seated).containsOnly(1, 2);
  }

  @Test
  void aSynchronizedMethodThatThrowsLetsGoOfItsLock() {
    assertThat(run(1, "throws", Machine.Order.STALLS, APPLICATION).lines).startsWith("holds the lock: false",
        "holds the lock: false");
  }

  @Test
  void stallsRepeatInAnyJvm() {
    try (Application other = load()) {
      for (int seed = 0; seed < SEEDS; seed++) {
        assertThat(run(seed, "writes", Machine.Order.STALLS, other).machine.schedule())
            .isEqualTo(run(seed, "writes", Machine.Order.STALLS, APPLICATION).machine.schedule());
      }
    }
  }

  private static Application load() {
    String library = Racers.Registry.class.getName();
    return Application.load(List.of(Path.of("target/test-classes")),
        new Libraries(library::equals, _ -> false, _ -> false, _ -> false, List.of(new Patch.Interleaved(library))));
  }

  private static List<DataRace> races(String what, Machine.Order order) {
    List<DataRace> races = new ArrayList<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Harness harness = run(seed, what, order, APPLICATION);
      assertThat(harness.lines).isEmpty();
      races.addAll(harness.races);
    }
    return races;
  }

  private static Harness run(long seed, String what, Machine.Order order, Application application) {
    try (Harness harness = new Harness(seed, application, order)) {
      harness.launch("one", Racers.class, what).putUnderTest();
      harness.runFor(Duration.ofSeconds(5));
      return harness;
    }
  }
}
