package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ScalingProperties {
  private static final Scenario BASE = ScenarioFiles.read(Path.of("examples/scale-up.yaml"));
  private static final int FIRST_COUNT = 5;

  @Property(tries = 15, seed = "1")
  void anySequenceOfCountsEndsAtTheLastAndNeverPassesTheHighest(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(max = 9) Integer> counts, @ForAll long seed) {
    List<Step> steps = new ArrayList<>(List.of(BASE.steps().getFirst()));
    counts.forEach(
        count -> steps.add(new Step.Scale(new Target.Named("webapp", "shop", "default"), count, BASE.origin())));
    Scenario scenario = new Scenario(BASE.name(), BASE.origin(), BASE.setup(), BASE.controllers(), steps,
        BASE.faults(), List.of(pods(0, Math.max(FIRST_COUNT, Collections.max(counts)))),
        List.of(pods(counts.getLast(), counts.getLast())), BASE.ignored(), List.of(), List.of(), BASE.cluster(),
        BASE.limits(), List.of(), List.of(), List.of());

    RunResult run = Samples.SEARCH.run(scenario, List.of(seed)).getFirst();

    assertThat(run.verdict()).isEqualTo(new Verdict.Held());
    assertThat(run.coverage().controllersActed()).isTrue();
  }

  private static Check pods(int least, int most) {
    return new Check.Count(Optional.empty(), "Pod", "default", "app=shop", Optional.empty(), Optional.empty(),
        OptionalInt.of(least), OptionalInt.of(most), BASE.origin());
  }
}
