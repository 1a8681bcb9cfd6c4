package dev.kubesim.engine.internal.check;

import static dev.kubesim.engine.internal.run.TestRuns.events;
import static dev.kubesim.engine.internal.run.TestRuns.run;
import static dev.kubesim.engine.internal.run.TestRuns.violationOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.TestRuns;
import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioChecksTest {
  private static final String CREATES = "steps: [" + Widgets.CREATE + "]\n";

  @Test
  void anAlwaysCheckIsBrokenByTheWriteThatCrossesIt() {
    Outcome.Broken violation =
        violationOf(run(Widgets.scenario(CREATES + "always: [{count: {kind: ConfigMap, owner: w, atMost: 1}}]")));

    assertThat(violation.witness().event().orElseThrow().revisions())
        .extracting(revision -> Metadata.name(revision.object())).containsExactly("w-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"count: {kind: Event, atMost: 2}", "count: {kind: events.events.k8s.io, atMost: 2}",
      "cel: {rule: 'events.size() < 3'}",
      "cel: {each: events.events.k8s.io, rule: 'self.reason != \"Started\"'}"})
  void aCheckOfEventsSeesThoseOfBuiltInControllersAsTheyAreWritten(String check) {
    Outcome.Broken violation = violationOf(run(withPods("", "always: [{" + check + "}]")));

    assertThat(violation.witness().event().orElseThrow().revisions())
        .extracting(revision -> revision.type().kind()).containsExactly("Event");
  }

  @Test
  void withNoSuchCheckThoseEventsAreInTheClusterButNotInTheTrace() {
    Run run = run(withPods("", ""));

    assertThat(events(run, Event.Served.class)).isNotEmpty().noneMatch(served -> served.uri().contains("/events"));
    assertThat(run.snapshot().objects()).anyMatch(object -> object.contains("\"reason\":\"Scheduled\""));
  }

  @Test
  void aFieldThatIsNotSimulatedIsStillNamed() {
    Run run = run(withPods("resourceClaims: [{name: gpu, resourceClaimName: a}],", ""));

    assertThat(run.world().notes().warnings()).anyMatch(warning -> warning.contains("scheduler ignored"));
  }

  private static Scenario withPods(String podFields, String checks) {
    return TestRuns.scenario("""
        controllers: [{builtin: deployment}]
        steps:
          - create: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: a}, spec: {selector: {matchLabels: {a: b}},
              template: {metadata: {labels: {a: b}}, spec: {%s containers: [{name: a, image: a}]}}}}
        %s""".formatted(podFields, checks));
  }

  @Test
  void aMatchesComparesTheFieldsThatItNamesOfTheObjectThatItNames() {
    Outcome.Broken violation = violationOf(run(Widgets
        .scenario(CREATES + "eventually: [{matches: {kind: Widget, metadata: {name: w}, status: {note: done}}}]")));

    assertThat(violation.witness().event()).isEmpty();
    assertThat(violation.witness().compared()).singleElement().extracting(Compared::fields)
        .isEqualTo(List.of("status.note"));
  }

  @Test
  void aRuleComparesEachKindThatItReadsWithWhatItOwns() {
    Outcome.Broken violation = violationOf(run(
        Widgets.scenario(CREATES + "eventually: [{cel: {each: Widget, rule: 'owned.size() > self.spec.replicas'}}]")));

    assertThat(violation.witness().compared()).extracting(compared -> compared.type().kind() + compared.fields())
        .containsExactly("Widget[spec.replicas]", "ConfigMap[]");
  }

  @Test
  void aCheckThatAStepTurnsOnIsOffUntilThenAndJudgedAtOnce() {
    Run run = run(Widgets.scenario("steps: [" + Widgets.CREATE
        + ", {enable: few}]\nalways: [{name: few, count: {kind: ConfigMap, owner: w, atMost: 1}}]"));

    assertThat(violationOf(run).check()).isEqualTo("few");
    assertThat(events(run, Event.Stepped.class).getLast().what()).contains("turns the check");
  }

  @Test
  void aKindOrAFieldThatDoesNotExistIsTheScenariosMistake() {
    assertThat(run(Widgets.scenario(CREATES + "eventually: [{count: {kind: Wodget, exactly: 0}}]")).outcome())
        .isInstanceOfSatisfying(Outcome.Refused.class,
            refused -> assertThat(refused.problem()).contains("no such kind"));
    assertThat(run(Widgets.scenario(CREATES + "eventually: [{matches: {kind: Widget, status: {nose: x}}}]")).outcome())
        .isInstanceOfSatisfying(Outcome.Refused.class,
            refused -> assertThat(refused.problem()).contains("no field status.nose"));
  }

  @Test
  void aCheckThatNeverHadAnObjectHasNotHeld() {
    Run run = run(Widgets.scenario(CREATES + "always: [{count: {kind: ConfigMap, owner: nobody, atMost: 1}}]"));

    assertThat(run.world().notes().judged()).doesNotContain("always[0].count");
    assertThat(Miss.worst(run.world().notes().misses().values()).weight()).isEqualTo(Miss.Weight.CHECK_IS_EMPTY);
  }
}
