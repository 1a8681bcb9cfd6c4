package dev.kubesim.engine.internal.fault;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FaultDefinitionsProperties {
  private static final Scenario STANDARD = Bench.scenario("controllers: [{builtin: job}], faults: [standard]");

  @Property(seed = "1", tries = 500)
  void aDefinitionDrawsAimsAndShrinksOnlyItsOwnKind(@ForAll FaultKind kind, @ForAll long seed) {
    FaultDefinition definition = FaultDefinitions.of(kind);
    Fault drawn = definition.draw(3, Choices.of(seed));

    assertThat(drawn.kind()).isEqualTo(kind);
    assertThat(drawn.trigger().afterSteps()).isEqualTo(3);
    assertThat(definition.aimedAt(drawn.trigger()).stream())
        .allMatch(aimed -> aimed.kind() == kind && aimed.trigger().equals(drawn.trigger()));
    assertThat(definition.milder(drawn)).allMatch(milder -> milder.kind() == kind
        && milder.trigger().equals(drawn.trigger()) && milder.duration().compareTo(drawn.duration()) < 0);
  }

  @Property(seed = "1", tries = 200)
  void aPlanHasOnlyTheScenariosKindsAndNoMoreOfEachThanItsDefinitionAllows(@ForAll long seed) {
    Map<FaultKind, Long> counts = FaultPlanner.plan(STANDARD, seed).faults().stream()
        .collect(Collectors.groupingBy(Fault::kind, Collectors.counting()));

    assertThat(counts).allSatisfy((kind, count) -> {
      assertThat(kind.mix()).isNotEqualTo(FaultKind.Mix.HARSH);
      assertThat(count).isLessThanOrEqualTo(FaultDefinitions.of(kind).frequency().mostIn(1));
    });
  }
}
