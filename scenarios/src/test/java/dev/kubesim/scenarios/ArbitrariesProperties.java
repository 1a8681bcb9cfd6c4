package dev.kubesim.scenarios;

import static dev.kubesim.junit.Checks.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.junit.Simulation;
import dev.kubesim.junit.Steps;
import dev.kubesim.junit.jqwik.Script;
import dev.kubesim.junit.jqwik.SimArbitraries;
import dev.kubesim.samples.webapp.WebAppOperator;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;

/** jqwik drives the simulator, and shrinks what it finds. */
class ArbitrariesProperties {
  private static final String CRD = "manifests/webapp-crd.yaml";

  private static Simulation shop() {
    return Simulation.named("shop").main(WebAppOperator.class).setup(CRD).apply("manifests/shop.yaml");
  }

  @Provide
  static Arbitrary<List<Fault>> faults() {
    return SimArbitraries.faultPlans(Faults.DEFAULT_MIX);
  }

  @Provide
  Arbitrary<ActionChain<Script<Integer>>> chains() {
    Action.Independent<Script<Integer>> scale = () -> Arbitraries.integers().between(0, 9).map(
        size -> Transformer.transform("scale to " + size,
            script -> script.then(Steps.scale("webapp/shop", size), size)));
    return ActionChain.startWith(() -> Script.of(5)).withAction(3, scale)
        .withAction(SimArbitraries.action(SimArbitraries.interludes()))
        .withAction(SimArbitraries.action(SimArbitraries.edits("webapp/shop", "spec.image"))).withMaxTransformations(6);
  }

  @Property(tries = 8, seed = "1")
  void thePodsEndAsTheModelSays(@ForAll("chains") ActionChain<Script<Integer>> chain,
      @ForAll("faults") List<Fault> faults, @ForAll long seed) {
    Script<Integer> script = chain.run();

    assertThat(shop().steps(script.steps()).eventually(count("Pod", "").exactly(script.model())).run(seed, faults)
        .coverage().writes()).isPositive();
  }

  /** Its schema has a little of everything. */
  @Group("example.com")
  @Version("v1")
  @Kind("Parcel")
  public static final class Parcel extends GenericKubernetesResource {}

  @Provide
  Arbitrary<Parcel> parcels() {
    return SimArbitraries.resources("parcel-crd.yaml", Parcel.class, "one");
  }

  @Property(tries = 50, seed = "1")
  void resourcesFitTheirSchema(@ForAll("parcels") Parcel parcel) {
    int least = parcel.get("spec", "least");
    int most = parcel.get("spec", "most");

    assertThat(least).isBetween(11, most);
    assertThat(most).isLessThanOrEqualTo(15);
    assertThat(parcel.<String>get("spec", "code")).matches("[A-Z]{2}-\\d+");
    assertThat(parcel.<List<String>>get("spec", "routes")).isNotEmpty().isSubsetOf("air", "sea")
        .doesNotHaveDuplicates();
  }

  /** Fails on purpose, and is run only by the example below. */
  static class TooFew {
    @Provide
    Arbitrary<List<Step>> scales() {
      return SimArbitraries.scales("webapp/shop", 5, 12).list().ofMaxSize(3);
    }

    @Provide
    Arbitrary<List<Fault>> faults() {
      return ArbitrariesProperties.faults();
    }

    @Property(seed = "1", shrinking = ShrinkingMode.FULL, afterFailure = AfterFailureMode.RANDOM_SEED)
    void atMostEight(@ForAll("scales") List<Step> steps, @ForAll("faults") List<Fault> faults) {
      shop().steps(steps).always(count("Pod", "").atMost(8)).run(0, faults);
    }
  }

  @Example
  void jqwikShrinksStepsAndFaults() {
    String report = EngineTestKit.engine("jqwik").selectors(DiscoverySelectors.selectClass(TooFew.class)).execute()
        .testEvents().failed().stream().map(event -> event.getRequiredPayload(TestExecutionResult.class).getThrowable()
            .orElseThrow().getMessage())
        .findFirst().orElseThrow();

    assertThat(report).contains("(no faults)", "scales WebApp shop to 9").containsOnlyOnce("scales WebApp");
  }
}
