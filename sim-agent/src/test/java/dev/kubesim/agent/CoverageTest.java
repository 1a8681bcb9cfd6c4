package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Branches;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.OwnCode;
import dev.kubesim.agent.internal.Patch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class CoverageTest {
  private static final String FILE = "dev/kubesim/agent/guests/Branches.java";

  private record Covered(List<String> printed, List<Long> edges, Map<String, BitSet> files) {
    BitSet lines() {
      return Objects.requireNonNull(files.get(FILE));
    }

    int printedLine() {
      return Integer.parseInt(printed.getFirst());
    }
  }

  @Test
  void aLineIsCoveredOnlyInTheRunsThatReachIt() {
    try (Application application = load()) {
      Covered left = run(application, "left");
      Covered right = run(application, "right");
      BitSet all = Objects.requireNonNull(application.ownCode(Branches.class.getName()).lines().get(FILE));

      assertThat(left.files()).containsOnlyKeys(FILE);
      assertThat(left.lines().stream()).contains(left.printedLine()).doesNotContain(right.printedLine());
      assertThat(right.lines().stream()).contains(right.printedLine()).doesNotContain(left.printedLine());
      assertThat(all.stream()).containsAll(left.lines().stream().boxed().toList()).contains(right.printedLine());
    }
  }

  @Test
  void skippingABlockIsAnEdgeOfItsOwn() {
    try (Application application = load()) {
      Covered left = run(application, "left");
      Covered neither = run(application, "neither");

      assertThat(left.lines().stream()).containsAll(neither.lines().stream().boxed().toList());
      assertThat(neither.edges()).filteredOn(edge -> !left.edges().contains(edge)).hasSize(1);
    }
  }

  @Test
  void itDoesNotDependOnWhatRanBefore() {
    try (Application cold = load(); Application warm = load()) {
      run(warm, "right");

      assertThat(run(cold, "left")).isEqualTo(run(warm, "left"));
    }
  }

  @Test
  void neitherALibraryNorAnotherProcessCounts() {
    try (Application application = load(); Harness harness = new Harness(1, application)) {
      harness.launch("fake", Branches.class, "left");
      harness.runFor(Duration.ofSeconds(1));
      OwnCode own = application.ownCode(Branches.class.getName());

      assertThat(harness.machine.coverage().edges()).isEmpty();
      assertThat(own.has(Branches.class.getName())).isTrue();
      assertThat(own.has(Branches.Cache.class.getName())).isFalse();
    }
  }

  private static Application load() {
    String cache = Branches.Cache.class.getName();
    return Application.load(List.of(Path.of("target/test-classes")),
        new Libraries(cache::equals, _ -> false, _ -> false, _ -> false, List.of(new Patch.OneTime(cache, "fill"))));
  }

  private static Covered run(Application application, String way) {
    try (Harness harness = new Harness(1, application)) {
      harness.launch("one", Branches.class, way).putUnderTest();
      List<String> printed = harness.runFor(Duration.ofSeconds(1));
      return new Covered(printed, harness.machine.coverage().edges(), harness.machine.coverage().lines());
    }
  }
}
