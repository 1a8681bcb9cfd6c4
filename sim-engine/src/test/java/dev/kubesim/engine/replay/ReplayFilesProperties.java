package dev.kubesim.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NotBlank;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayFilesProperties {
  private static final Path FOLDER = Path.of("target", "replay-files");
  private static final String DIGEST = "0123456789abcdef";
  private static final Scenario SCENARIO = ScenarioFiles.fromDocument(Json.parseObject("""
      {"apiVersion": "kubesim.dev/v1", "kind": "Scenario", "metadata": {"name": "..: a 'name'"},
       "spec": {"controllers": [{"builtin": "replicaset"}], "steps": [{"restart": {}}, {"wait": "1s"}]}}"""), "given");
  private static final Plan PLAN = new Plan(7,
      List.of(new PlannedStep(0, List.of(), new Gap(Duration.ofNanos(11), 1)),
          new PlannedStep(1, List.of(), new Gap(Duration.ZERO, 0))),
      List.of(new Fault.Failover(new Fault.Trigger(2, 3, Duration.ZERO), Fault.Moment.AFTER_REPLY, true, false,
          Duration.ofNanos(13))));

  @Property(tries = 100, seed = "1")
  void anyPlanIsReadAsItWasWritten(@ForAll long seed, @ForAll @NotBlank String check) throws IOException {
    Plan plan = Plans.draw(SCENARIO, seed);
    Path file = write(plan, check);

    assertThat(file.getParent()).isEqualTo(FOLDER);
    assertThat(ReplayFiles.read(file))
        .isEqualTo(new Replay(SCENARIO, List.of(Path.of("/lib/*")), plan, check, DIGEST, Optional.empty()));
  }

  @Property(tries = 100, seed = "1")
  void aFileThatWasCutShortIsRefusedAtItsLastLine(@ForAll @IntRange(min = 1, max = 999) int thousandths)
      throws IOException {
    String whole = Files.readString(write(PLAN, "settles")).strip();
    String start = whole.substring(0, whole.length() * thousandths / 1000).strip();

    assertThatThrownBy(() -> read(start)).isInstanceOfSatisfying(BadScenarioException.class,
        refusal -> assertThat(refusal.origin().line()).isEqualTo(start.lines().count()));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      "kubesim.dev/v1"    | "kubesim.dev/v2"     | apiVersion
      "check": "settles"  | "check": 1           | "check" must be text
      "seed": "7"         | "seed": "seven"      | "seed" must be a hexadecimal number
      "faults": [         | "faults": [ 1,       | an entry of "faults" must be a mapping
      "kind": "failover"  | "kind": "flood"      | "kind" must be one of watchDelay, conflict, crash, failover
      "AFTER_REPLY"       | "SOON"               | "moment" must be one of BEFORE_REQUEST
      "cutOff": true      | "cutOff": "true"     | "cutOff" must be true or false
      "afterSteps": 2     | "afterSteps": 3      | "afterSteps" must be a whole number from 0 to 2
      "longestNanos": 11  | "longestNanos": -1   | "longestNanos" must be a whole number
      "step": 1           | "step": 2            | "step" must be a whole number from 0 to 1
      "draws": [          | "draws": [ 0         | "draws" must be what step 0 can draw
      "classpath": [      | "classpath": [ 1,    | an entry of "classpath" must be text
      "scenario": {       | "scenario": {"a": 1, | "scenario" must be a valid scenario: unknown key "a"
      """)
  void damageIsRefusedWithItsLine(String sound, String damaged, String problem) throws IOException {
    String text = Files.readString(write(PLAN, "settles"));
    long line = text.substring(0, text.indexOf(sound) + 1).lines().count();

    assertThatThrownBy(() -> read(text.replaceFirst(Pattern.quote(sound), damaged)))
        .isInstanceOf(BadScenarioException.class)
        .hasMessageContainingAll("edited.json:" + line + ": ", problem);
  }

  @Test
  void oneThatIsDamagedAtItsStartIsStillKnownAsOne() throws IOException {
    String text = "<<<<<<< HEAD\n" + Files.readString(write(PLAN, "settles"));

    assertThat(ReplayFiles.isReplay(Files.writeString(FOLDER.resolve("MERGED.JSON"), text))).isTrue();
  }

  @Test
  void anEditorsByteOrderMarkAndLineEndingsChangeNothing() throws IOException {
    Path file = write(PLAN, "settles");

    assertThat(read("\ufeff" + Files.readString(file).replace("\n", "\r\n"))).isEqualTo(ReplayFiles.read(file));
  }

  private static Path write(Plan plan, String check) throws IOException {
    List<Failure.Line> lines = List.of(new Failure.Line(Duration.ZERO, "a", check, ""));
    return ReplayFiles.write(FOLDER, SCENARIO, List.of(Path.of("/lib/*")),
        new Failure(check, "", "", "", lines, null, null, Recording.NONE, plan, 0, DIGEST, null));
  }

  private static Replay read(String text) throws IOException {
    return ReplayFiles.read(Files.writeString(FOLDER.resolve("edited.json"), text));
  }
}
