package dev.kubesim.engine.internal.search;

import static dev.kubesim.engine.internal.run.TestRuns.failureOf;
import static dev.kubesim.engine.internal.run.TestRuns.judge;
import static dev.kubesim.engine.internal.run.TestRuns.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.check.Violation;
import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.run.Widgets.Flaw;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ShrinkerTest {
  private static final Scenario THREE_STEPS =
      Widgets.scenario("steps: [" + Widgets.CREATE + ", {scale: {target: widget/w, replicas: 3}}, {restart: {}}]");
  private static final Outcome.Broken AT_A_WRITE = Violation.of(BuiltinCheck.EXPECTATIONS, "", "", Witness.NONE);
  private static final Outcome.Broken AT_THE_END = Violation.atTheEnd(BuiltinCheck.RECOVERS, "", "", Witness.NONE);

  @Property(tries = 50, seed = "1")
  void exactlyTheFaultsThatAFailureNeedsAreKept(
      @ForAll @Size(max = 4) Set<@IntRange(min = 1, max = 9) Integer> needed) {
    Plan plan = plan(THREE_STEPS, IntStream.rangeClosed(1, 9).mapToObj(ShrinkerTest::conflict).toArray(Fault[]::new));
    List<Fault> causes = needed.stream().map(ShrinkerTest::conflict).toList();

    Plan shrunk = shrink(AT_THE_END, plan, candidate -> candidate.faults().containsAll(causes));

    assertThat(shrunk.faults()).containsExactlyInAnyOrderElementsOf(causes);
  }

  @Test
  void stepsAreDroppedOnlyForAViolationThatStandsWithoutThem() {
    Predicate<Plan> needsTheSecond = plan -> plan.plannedSteps().stream().anyMatch(step -> step.step() == 1);

    assertThat(shrink(AT_A_WRITE, plan(THREE_STEPS), needsTheSecond).plannedSteps()).extracting(PlannedStep::step)
        .containsExactly(1);
    assertThat(shrink(AT_THE_END, plan(THREE_STEPS), needsTheSecond).plannedSteps()).hasSize(3);
  }

  @Test
  void aDelayBecomesTheShortestRoundOneThatStillFails() {
    Plan plan =
        plan(THREE_STEPS, new Fault.WatchDelay(new Fault.Trigger(1, 1, Duration.ZERO), Duration.ofMillis(4321)));

    Plan shrunk = shrink(AT_THE_END, plan,
        candidate -> candidate.faults().stream().anyMatch(fault -> fault.duration().toMillis() >= 500));

    assertThat(shrunk.faults()).extracting(Fault::duration).containsExactly(Duration.ofSeconds(1));
  }

  @Test
  void aRealFailureIsLeftWithTheCrashThatCausedIt() {
    Fault crash =
        new Fault.Crash(new Fault.Trigger(1, 1, Duration.ZERO), Fault.Moment.BEFORE_REPLY, 0, Duration.ofSeconds(1));
    Fault delay = new Fault.WatchDelay(new Fault.Trigger(1, 1, Duration.ZERO), Duration.ofSeconds(2));

    Failure failure =
        failureOf(judge(Widgets.scenario("steps: [" + Widgets.CREATE + "]", Flaw.STATUS_FIRST), delay, crash));

    assertThat(failure.plannedFaults()).isEqualTo(2);
    assertThat(failure.plan().faults()).containsExactly(crash);
  }

  private static Fault conflict(int ordinal) {
    return new Fault.Conflict(new Fault.Trigger(0, 10 * ordinal, Duration.ZERO));
  }

  /** Every fault of a plan is taken to fire. */
  private static Plan shrink(Outcome.Broken violation, Plan plan, Predicate<Plan> fails) {
    return new Shrinker(THREE_STEPS, violation, plan,
        candidate -> fails.test(candidate) ? Optional.of(candidate.faults()) : Optional.empty()).shrink(plan.faults());
  }
}
