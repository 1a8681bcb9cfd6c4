package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.scenario.CodeChange;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
class WatchTest extends CommandTests {
  private static final String WAITING = "Watching for changes";
  private static final String SHOP = "controllers: [{main: Shop, classpath: [classes, lib/*]}]";

  /** The program fails as it starts, and so its report has what {@code word} gave. */
  private void compile(String word, String members) throws IOException {
    Path source = Files.writeString(folder.resolve("Shop.java"), """
        public class Shop {
          static final String KEPT = String.valueOf(%s);
          %s
          public static void main(String[] args) {
            throw new IllegalStateException("says " + KEPT);
          }
        }
        """.formatted(word, members));
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-d",
        folder.resolve("classes").toString(), source.toString())).isZero();
  }

  @Test
  @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void eachChangeIsSearchedWithTheNewCodeAndTheLastFailureFirst() throws Exception {
    compile("\"one\"", "");
    scenario("a", BUILTIN, TWO_PODS);
    scenario("b", SHOP, TWO_PODS);
    scenario("c", BUILTIN, TWO_PODS, ONE_POD);
    Process watch = start("run", folder, "--watch", "--runs", 2, "--out", folder.resolve("out"));
    try {
      assertThat(readUntil(watch, WAITING)).containsSubsequence("HELD a", "says one", "FAILED c");

      compile("\"two\"", "");
      assertThat(readUntil(watch, WAITING)).containsSubsequence("FAILED c", "HELD a", "says two");

      compile("word()", "static String word() { return \"three\"; }");
      assertThat(readUntil(watch, WAITING)).contains("says three");

      scenario("c", BUILTIN, TWO_PODS, "eventualy: []");
      assertThat(readUntil(watch, WAITING)).contains("error: ", "eventualy");

      scenario("c", BUILTIN, TWO_PODS);
      assertThat(readUntil(watch, WAITING)).contains("HELD c", "says three").doesNotContain("FAILED");
    } finally {
      watch.destroy();
    }
    assertThat(watch.waitFor()).isEqualTo(ExitStatus.INCONCLUSIVE.code());
  }

  @Test
  void aChangeKeepsAsMuchAsIsSafe() throws IOException {
    compile("1", "");
    Path settings = Files.writeString(folder.resolve("classes/shop.properties"), "a=1");
    WatchedFiles files = new WatchedFiles(List.of(), folder.resolve("out"));
    files.addInputsOf(ScenarioFiles.read(scenario("b", SHOP, TWO_PODS)), List.of());
    FileStates first = FileStates.NONE.updatedTo(files.stamps());

    Files.writeString(settings, "a=1");
    assertThat(first.updatedTo(files.stamps()).callsForASearchAfter(first)).isFalse();

    compile("1234", "");
    assertThat(first.updatedTo(files.stamps()).changeSince(first)).isEqualTo(new CodeChange.Bodies(List.of("Shop")));

    compile("1", "int count;");
    assertThat(first.updatedTo(files.stamps()).changeSince(first)).isEqualTo(new CodeChange.Folders());

    compile("1", "");
    Files.writeString(settings, "a=22");
    assertThat(first.updatedTo(files.stamps()).changeSince(first)).isEqualTo(new CodeChange.Folders());

    Files.writeString(Files.createDirectory(folder.resolve("lib")).resolve("new.jar"), "");
    assertThat(first.updatedTo(files.stamps()).changeSince(first)).isEqualTo(new CodeChange.Jars());
  }

  @Test
  void aShardIsNotWatched() throws IOException {
    assertThat(kubesim("run", scenario("a", BUILTIN, TWO_PODS), "--watch", "--shard", "1/2").err())
        .contains("--watch cannot go with --shard");
  }
}
