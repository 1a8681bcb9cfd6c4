package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Orders;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IterationOrderTest {
  private static final int STARTS = 8;

  @ParameterizedTest
  @ValueSource(strings = {"map", "pair", "objects", "enums", "library"})
  void itDiffersBetweenStartsAndSeedsButNotWithWhatRanBefore(String what) {
    try (Application one = load(); Application other = load()) {
      List<String> orders = starts(1, one, what);
      List<String> firstStarts =
          LongStream.range(2, 10).mapToObj(seed -> starts(seed, other, what).getFirst()).toList();

      assertThat(new HashSet<>(orders)).hasSizeGreaterThan(1);
      assertThat(new HashSet<>(firstStarts)).hasSizeGreaterThan(1);
      assertThat(starts(1, other, what)).isEqualTo(orders);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"copied", "strings"})
  void whatIsMadeOnceOrHashesByValueHasOneOrder(String what) {
    HashSet<String> orders = new HashSet<>();
    for (long seed = 1; seed <= 4; seed++) {
      try (Application application = load()) {
        orders.addAll(starts(seed, application, what));
      }
    }
    assertThat(orders).singleElement().asString().contains("a", "e");
  }

  private static Application load() {
    return Application.load(List.of(Path.of("target/test-classes")),
        new Libraries(Orders.Library.class.getName()::equals, _ -> false, _ -> false, _ -> false, List.of()));
  }

  private static List<String> starts(long seed, Application application, String what) {
    try (Harness harness = new Harness(seed, application)) {
      for (int i = 0; i < STARTS; i++) {
        harness.launch("one", Orders.class, what).varyEnumHashes();
        harness.runFor(Duration.ofSeconds(1));
      }
      assertThat(harness.lines).hasSize(STARTS);
      return harness.lines;
    }
  }
}
