package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** The commands that come before a search. {@code scripts/test-first-run.sh} tries {@code init} on a real operator. */
class FirstStepsTest extends CommandTests {
  @Test
  void validateNamesEachMistakeAndGivesNoVerdict() throws IOException {
    scenario("a", BUILTIN, TWO_PODS, ONE_POD);
    scenario("b", BUILTIN, "eventualy: []");
    scenario("c", BUILTIN, "steps: [{delete: configmap/absent}]");
    scenario("d", "controllers: [{main: com.example.Unbuilt}]");

    Printed output = kubesim("validate", folder);

    assertThat(output.status()).isEqualTo(2);
    assertThat(output.out().lines()).satisfiesExactly(line -> assertThat(line).endsWith("a.yaml: valid"),
        line -> assertThat(line).contains("d.yaml: valid; its classes and steps were not tried"));
    assertThat(output.err().lines()).satisfiesExactly(line -> assertThat(line).contains("b.yaml:6: unknown key"),
        line -> assertThat(line).contains("c.yaml:6: ", "does not exist"));
  }

  @Test
  void initWritesAScenarioOnceAndNeedsAProjectOrAClassPath() throws IOException {
    Path classes = folder.resolve("classes");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", classes.toString(), Files
        .writeString(folder.resolve("Shop.java"), "public class Shop { public static void main(String[] a) {} }")
        .toString());
    assertRefused(kubesim("init", folder), "there is no pom.xml here");
    Files.writeString(folder.resolve("pom.xml"), "<project/>");
    Path file = folder.resolve("src/test/scenarios/first.yaml");

    assertThat(kubesim("init", folder, "-cp", classes).out()).contains("found no kind",
        "<artifactId>kubesim-maven-plugin</artifactId>");
    assertThat(ScenarioFiles.read(file).controllers()).singleElement().extracting(Controller::name).isEqualTo("shop");

    Files.writeString(file, "mine");
    assertThat(kubesim("init", folder, "-cp", classes).out()).contains("exists already");
    assertThat(file).hasContent("mine");
  }

  @Test
  void theSchemaAndTheCompletionScriptArePrinted() {
    assertThat(Json.parseObject(kubesim("schema").out())).isEqualTo(ScenarioFiles.schema());
    assertThat(kubesim("completion").out()).contains("complete -F", "--shard", "--until");
  }

  @Test
  void progressGivesTheRateAndTheNearerEnd() {
    Duration spent = Duration.ofSeconds(10);

    assertThat(Progress.line("shop", 50, OptionalInt.of(200), Optional.empty(), spent))
        .isEqualTo("shop: 50 of 200 runs, 5.0 a second, 30 s left");
    assertThat(Progress.line("shop", 50, OptionalInt.of(200), Optional.of(Duration.ofSeconds(15)), spent))
        .endsWith(", 5 s left");
    assertThat(Progress.line("\u001b[2J", 0, OptionalInt.empty(), Optional.empty(), spent))
        .isEqualTo("\\u001b[2J: 0 runs, 0.0 a second");
  }

  static List<String> commandsInTheManual() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(Path.of("../README.md")));
    try (Stream<Path> pages = Files.list(Path.of("../docs"))) {
      for (Path page : pages.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
        lines.addAll(Files.readAllLines(page));
      }
    }
    return lines.stream().filter(line -> line.matches(" {4}(\\./)?kubesim .*"))
        .map(line -> line.replaceAll("^.*?kubesim | +[#>].*", "")).toList();
  }

  @ParameterizedTest
  @MethodSource("commandsInTheManual")
  void theManualsCommandsAreUnderstood(String command) {
    assertThat(new CommandLine(new Main()).parseArgs(command.split(" +")).hasSubcommand()).isTrue();
  }
}
