package dev.kubesim.engine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.run.KitHost;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.RunOptions;
import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class ExplorerProperties {
  private static final int RUNS = 24;
  private static final String STEPS = "steps: [" + Widgets.CREATE + ", {scale: {target: widget/w, replicas: 3}}]\n";
  private static final Scenario SCENARIO = Widgets.scenario(STEPS);

  private record Made(Explorer.Pick pick, List<InjectionPoint> points, Trace trace) {
    /** Of the run up to the last event before an injection point. */
    long fingerprintBefore(int point) {
      return point < points.size() ? trace.entry(points.get(point).afterEvent()).fingerprint() : 0;
    }
  }

  @Property(tries = 3, seed = "1", shrinking = ShrinkingMode.OFF)
  void anAimedRunRepeatsAnEarlierOneUpToItsAim(@ForAll long searchSeed) {
    List<Made> made = block(SCENARIO, searchSeed, 0);

    assertThat(made).filteredOn(run -> run.pick().firstNew() > 1).hasSizeGreaterThan(RUNS / 4).allSatisfy(child -> {
      int aim = child.pick().firstNew() - 1;
      // A step that goes just ahead of a request is one more event before it, so the point before is compared.
      assertThat(made.subList(0, made.indexOf(child))).anyMatch(parent -> !parent.pick().equals(child.pick())
          && parent.fingerprintBefore(aim - 1) == child.fingerprintBefore(aim - 1));
    });
  }

  @Property(tries = 3, seed = "2", shrinking = ShrinkingMode.OFF)
  void noPlanHasMoreFaultsThanARandomOneCould(@ForAll long searchSeed) {
    for (Made run : block(SCENARIO, searchSeed, 0)) {
      Plan plan = run.pick().plan();
      for (FaultKind kind : FaultKind.values()) {
        assertThat(plan.faults()).filteredOn(fault -> fault.kind() == kind).hasSizeLessThanOrEqualTo(
            SCENARIO.faults().kinds().contains(kind)
                ? FaultDefinitions.of(kind).frequency().mostIn(plan.plannedSteps().size())
                : 0);
      }
    }
  }

  @Example
  void aBlockBeginsWithNoFaultsAndNeedsNoOtherBlock() {
    List<Explorer.Pick> picks = block(SCENARIO, 7, Explorer.RUNS_PER_BLOCK).stream().map(Made::pick).toList();

    assertThat(picks.getFirst().plan().faults()).isEmpty();
    assertThat(block(SCENARIO, 7, Explorer.RUNS_PER_BLOCK)).map(Made::pick).isEqualTo(picks);
  }

  @Example
  void withNothingToAimAtEveryRunHasASeedOfItsOwn() {
    Scenario oneStep = Widgets.scenario("steps: [" + Widgets.CREATE + "]\nfaults: []\n");

    assertThat(block(oneStep, 1, 0)).map(run -> run.pick().plan().seed()).doesNotHaveDuplicates();
  }

  private static List<Made> block(Scenario scenario, long searchSeed, int first) {
    Explorer explorer = new Explorer(scenario, searchSeed, true);
    List<Made> made = new ArrayList<>();
    for (int number = first; number < first + RUNS; number++) {
      Explorer.Pick pick = explorer.pick(number);
      Run run = Run.execute(scenario, KitHost.factory(), pick.plan(), RunOptions.USUAL);
      explorer.learn(pick, Course.of(run.world().trace(), run.injectionPoints(), run.executed()));
      made.add(new Made(pick, run.injectionPoints(), run.world().trace()));
    }
    return made;
  }
}
