package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ShardsTest extends CommandTests {
  @Test
  void mergedShardsAreTheWholeSearchAndAMissingOneIsNamed() throws IOException {
    Path holds = scenario("holds", BUILTIN, TWO_PODS, "cluster: {controllers: false}");
    Path breaks = scenario("breaks", BUILTIN, TWO_PODS, "budgets: {timeToConverge: 4s}");
    Printed whole = kubesim("run", holds, breaks, "--runs", 70, "--json", "--out", folder.resolve("out"));
    for (String shard : List.of("1", "2")) {
      kubesim("run", holds, breaks, "--runs", 70, "--shard", shard + "/2", "--out", folder.resolve("shards/" + shard));
    }

    Printed merged = kubesim("merge", folder.resolve("shards"), "--json", "--out", folder.resolve("out"));
    Printed part = kubesim("merge", folder.resolve("shards/1"), "--out", folder.resolve("part"));

    assertThat(merged.status()).isEqualTo(1);
    assertThat(merged.out()).isEqualTo(whole.out()).contains("\"held\"", "\"violated\"");
    assertThat(kubesim("merge", folder.resolve("shards"), "--out", folder.resolve("out")).out().lines())
        .contains(kubesim("run", breaks, "--runs", 70, "--out", folder.resolve("out")).out().lines()
            .filter(line -> line.endsWith("failed this way.")).findFirst().orElseThrow());
    assertThat(part.out()).contains("INCONCLUSIVE holds", "FAILED breaks");
    assertThat(part.err()).contains("shard 2/2 (or 0/2) is missing");

    Files.copy(folder.resolve("shards/1/1-of-2.shard"), folder.resolve("shards/copy.shard"));
    assertRefused(kubesim("merge", folder.resolve("shards")), "shard 1/2 is here twice");
  }

  @Test
  void whatIsNoShardIsRefused() throws IOException {
    assertRefused(kubesim("merge", folder), "found no .shard file");
    assertRefused(kubesim("merge", Files.writeString(folder.resolve("1-of-2.shard"), "cut")), "not a whole shard file");
  }
}
