package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SharedOutTest extends CommandTests {
  @Test
  void aFailureStaysInTheReportsUntilItsSearchIsMadeAgain() throws IOException, InterruptedException {
    Path out = folder.resolve("out");
    Path summary = out.resolve("report/summary.md");
    Process other = start("run", scenario("first", BUILTIN, TWO_PODS, ONE_POD), "--runs", 1, "--shard", "1/1", "--out",
        out);
    kubesim("run", scenario("second", BUILTIN, TWO_PODS, ONE_POD), "--runs", 1, "--shard", "1/1", "--out", out);
    other.getInputStream().readAllBytes();

    assertThat(other.waitFor()).isEqualTo(1);
    assertThat(summary).content().contains("2 violated", "FAILED first", "FAILED second");
    assertThat(out.toFile().list()).filteredOn(name -> name.endsWith(".shard")).hasSize(2);

    Printed fixed = kubesim("run", scenario("second", BUILTIN, TWO_PODS), "--runs", 1, "--out", out);

    assertThat(fixed.status()).isZero();
    assertThat(fixed.out()).contains("1 held", "with 1 more from earlier commands");
    assertThat(summary).content().contains("1 violated, 1 held", "FAILED first").doesNotContain("FAILED second");
  }
}
