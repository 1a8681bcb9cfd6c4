package dev.kubesim.engine.internal.run;

import static dev.kubesim.engine.internal.run.TestRuns.run;
import static dev.kubesim.engine.internal.run.TestRuns.violationOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.check.Activity;
import dev.kubesim.engine.internal.run.Widgets.Flaw;
import dev.kubesim.engine.internal.world.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SettlingTest {
  private static final String CREATES = "steps: [" + Widgets.CREATE + "]\n";

  @Test
  void aRunEndsAfterOneQuietWithNothingChanging() {
    Run run = run(Widgets.scenario(CREATES));

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(Duration.ofNanos(run.world().nanos())).isBetween(Activity.QUIET, Activity.QUIET.plusSeconds(10));
  }

  @Test
  void aHeartbeatDoesNotKeepTheClusterFromSettling() {
    Run run = run(Widgets.scenario(CREATES, Flaw.HEARTBEAT));

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(run.world().history().states(Widgets.WIDGETS)).hasSizeGreaterThan(6);
  }

  @Test
  void aHotLoopIsShownByItsLatestWriteAndTheFieldThatKeepsChanging() {
    Outcome.Broken violation = violationOf(run(Widgets.scenario(CREATES + "limits: {chain: 30}", Flaw.STAMPS_STATUS)));

    assertThat(violation.check()).isEqualTo("settles");
    assertThat(violation.witness().repeats()).isTrue();
    assertThat(violation.witness().compared().getFirst().fields()).containsExactly(".status.note");
  }

  @Test
  void aHotLoopThatIsIgnoredNeverPasses() {
    Run run = run(Widgets.scenario(CREATES + "limits: {settle: 1s}\nignore: [settles]", Flaw.STAMPS_STATUS));

    assertThat(run.outcome()).isInstanceOfSatisfying(Outcome.Unknown.class,
        unknown -> assertThat(unknown.reason()).contains("still changing"));
  }

  @Test
  void anEventuallyCheckHasUntilTheLimit() {
    Run run = run(Widgets
        .scenario(CREATES + "limits: {settle: 5m}\neventually: [{count: {kind: ConfigMap, owner: w, exactly: 9}}]"));

    assertThat(violationOf(run).check()).isEqualTo("eventually[0].count");
    assertThat(run.world().nanos()).isGreaterThan(Duration.ofMinutes(5).toNanos());
  }
}
