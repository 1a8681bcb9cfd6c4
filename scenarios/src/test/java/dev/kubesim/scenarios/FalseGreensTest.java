package dev.kubesim.scenarios;

import static dev.kubesim.junit.Checks.count;
import static dev.kubesim.junit.Checks.ownedPods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import dev.kubesim.samples.greeting.Greeting;
import dev.kubesim.samples.greeting.GreetingReconciler;
import dev.kubesim.samples.webapp.WebAppOperator;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.events.v1.Event;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Tests as users might write them. Each must fail with its stated reason, or else pass. */
class FalseGreensTest {
  @Retention(RetentionPolicy.RUNTIME)
  @interface Fails {
    String value();
  }

  @TestFactory
  Stream<DynamicTest> eachEndsAsItShould() {
    return EngineTestKit.engine("junit-jupiter").selectors(selectClass(Cases.class)).execute().testEvents().finished()
        .stream().map(event -> DynamicTest.dynamicTest(event.getTestDescriptor().getDisplayName(), () -> {
          Fails fails = ((MethodSource) event.getTestDescriptor().getSource().orElseThrow()).getJavaMethod()
              .getAnnotation(Fails.class);
          assertThat(event.getRequiredPayload(TestExecutionResult.class).getThrowable().map(Throwable::toString)
              .orElse("it passed")).contains(fails == null ? "it passed" : fails.value());
        }));
  }

  static class Cases {
    private static final List<String> CONSTANT = new ArrayList<>(List.of("hello"));
    private static final List<String> FILLED = new ArrayList<>();
    private static final AtomicInteger STARTS = new AtomicInteger();
    private static final int FROM_PROPERTY = Integer.getInteger("greens.least", 0);
    private static int least;

    @BeforeAll
    static void setState() {
      least = 2;
      System.setProperty("greens.least", "2");
    }

    @BeforeEach
    void fillState() {
      FILLED.add("absent");
    }

    @AfterAll
    static void clearState() {
      System.clearProperty("greens.least");
    }

    private static Simulation hello(Simulation sim) {
      return setUp(sim.controller(GreetingReconciler::new));
    }

    private static Simulation setUp(Simulation sim) {
      return sim.setup("manifests/greeting-crd.yaml").apply("manifests/hello.yaml").faults();
    }

    private static int greetings(ClusterView cluster) {
      return cluster.list(Greeting.class).size();
    }

    private static boolean none(ClusterView cluster) {
      return greetings(cluster) == 0;
    }

    @SimTest(seeds = 1)
    void soundChecksPass(Simulation sim) {
      hello(sim).eventually(cluster -> cluster.get(Greeting.class, CONSTANT.get(0))).eventually(cluster -> {
        List<String> names = new ArrayList<>();
        cluster.list(Greeting.class).forEach(it -> names.add(it.getMetadata().getName()));
        assert names.equals(CONSTANT);
      }).run();
      sim.eventually(cluster -> SoftAssertions.assertSoftly(it -> it.assertThat(none(cluster)).isFalse())).run();
    }

    @SimTest(seeds = 1)
    void aLambdaThatNeverFindsItsObjectIsNamed(Simulation sim) {
      var result = hello(sim)
          .always(cluster -> cluster.find(Greeting.class, "helo").ifPresent(it -> assertThat(it).isNull())).run();

      assertThat(result.warnings()).anyMatch(warning -> warning.matches(".*never a Greeting default/helo.*hello.*"));
    }

    @Fails("a container started")
    @SimTest(seeds = 1)
    void aLambdaThatReadsOnlyTheEventsOfBuiltInControllers(Simulation sim) {
      hello(sim).apply(new PodBuilder().withNewMetadata().withName("a").endMetadata().withNewSpec().addNewContainer()
          .withName("a").withImage("a").endContainer().endSpec().build())
          .always(cluster -> assertThat(cluster.list(Event.class)).as("a container started")
              .noneMatch(it -> it.getReason().equals("Started")))
          .run();
    }

    @Fails("not seven")
    @SimTest(seeds = 1)
    void anAssertStatement(Simulation sim) {
      hello(sim).eventually(cluster -> {
        assert greetings(cluster) == 7 : "not seven";
      }).run();
    }

    @Fails("isEmpty(...): the boolean that it gives is ignored")
    @SimTest
    void aBoolean(Simulation sim) {
      hello(sim).always(cluster -> cluster.list(Greeting.class).isEmpty()).run();
    }

    @Fails("equals(...): the boolean")
    @SimTest
    void aBooleanAfterSomethingThatCanFail(Simulation sim) {
      hello(sim).eventually(cluster -> Objects.equals(cluster.get(Greeting.class, "hello"), "no")).run();
    }

    @Fails("only computes a boolean")
    @SimTest
    void aReferenceToAPredicate(Simulation sim) {
      hello(sim).always(Cases::none).run();
    }

    @Fails("assertThat(...) alone")
    @SimTest
    void halfAnAssertion(Simulation sim) {
      hello(sim).always(cluster -> assertThat(none(cluster))).run();
    }

    @Fails("assertAll()")
    @SimTest
    void softAssertionsThatAreNeverCollected(Simulation sim) {
      hello(sim).always(cluster -> new SoftAssertions().assertThat(none(cluster)).isTrue()).run();
    }

    @Fails("pass that itself")
    @SimTest
    void aCheckInsideALambda(Simulation sim) {
      hello(sim).always(cluster -> count("Greeting", "").exactly(0)).run();
    }

    @Fails("static field Cases.least")
    @SimTest
    void aFieldThatBeforeAllSets(Simulation sim) {
      hello(sim).eventually(cluster -> assertThat(greetings(cluster)).isGreaterThan(least)).run();
    }

    @Fails("static field Cases.FILLED")
    @SimTest
    void aListThatBeforeEachFills(Simulation sim) {
      hello(sim).eventually(cluster -> FILLED.forEach(name -> cluster.get(Greeting.class, name))).run();
    }

    @Fails("system property greens.least")
    @SimTest
    void aSystemProperty(Simulation sim) {
      hello(sim).eventually(cluster -> assertThat(greetings(cluster)).isGreaterThan(FROM_PROPERTY)).run();
    }

    @Fails("saw 2")
    @SimTest(seeds = 1)
    void aSystemPropertyReachesTheOperator(Simulation sim) {
      setUp(sim.controller(() -> {
        throw new IllegalStateException("saw " + System.getProperty("greens.least"));
      })).run();
    }

    @Fails("the operator reads the static field Cases.least")
    @SimTest
    void aFieldThatAFactoryReads(Simulation sim) {
      setUp(sim.controller(() -> least > 0 ? null : new GreetingReconciler())).run();
    }

    private static Object counted(AtomicInteger starts) {
      starts.incrementAndGet();
      return new GreetingReconciler();
    }

    @Fails("the operator changes a copy of its own")
    @SimTest
    void aCounterThatTheOperatorKeeps(Simulation sim) {
      setUp(sim.controller(() -> counted(STARTS))).always(cluster -> assertThat(STARTS).hasValue(0)).run();
    }

    @Fails("static field Cases.STARTS after run()")
    @SimTest
    void aStaticCounterThatTheTestReads(Simulation sim) {
      setUp(sim.controller(() -> counted(STARTS))).run();
      assertThat(STARTS).hasValue(0);
    }

    @Fails("changes only a copy")
    @SimTest
    void aCapturedCounterThatTheTestReads(Simulation sim) {
      AtomicInteger starts = new AtomicInteger();
      setUp(sim.controller(() -> counted(starts))).run();
      assertThat(starts).hasValue(0);
    }

    @Fails("each gets a copy")
    @SimTest
    void aCapturedCounterThatACheckReads(Simulation sim) {
      AtomicInteger starts = new AtomicInteger();
      setUp(sim.controller(() -> counted(starts))).always(cluster -> assertThat(starts).hasValue(0)).run();
    }

    @Fails("was changed afterwards")
    @SimTest
    void aCapturedListThatIsFilledLater(Simulation sim) {
      List<String> names = new ArrayList<>();
      hello(sim).eventually(cluster -> names.forEach(name -> cluster.get(Greeting.class, name)));
      names.add("absent");
      sim.run();
    }

    @Fails("comes after run()")
    @SimTest(seeds = 1)
    void aCheckAfterTheRun(Simulation sim) {
      hello(sim).run();
      sim.eventually(count("Greeting", "").exactly(7));
    }

    @Fails("comes after run()")
    @Test
    void aCheckAfterTheRunOutsideASimTest() {
      Simulation sim = hello(Simulation.named("plain", 1, 0));
      sim.run();
      sim.eventually(count("Greeting", "").exactly(7));
    }

    @Fails("proved nothing")
    @SimTest
    void onlyTheScenario(Simulation sim) {
      hello(sim).scenario();
    }

    @Fails("swallowed the failure")
    @SimTest(seeds = 1)
    void aSwallowedFailure(Simulation sim) {
      try {
        hello(sim).always(count("Greeting", "").exactly(0)).run();
      } catch (AssertionError e) {
        assertThat(e.toString()).isNotEmpty();
      }
    }

    @Fails("\"shpo\"")
    @SimTest(seeds = 1)
    void aMistypedOwner(Simulation sim) {
      sim.main(WebAppOperator.class).setup("manifests/webapp-crd.yaml").apply("manifests/shop.yaml").faults()
          .always(ownedPods("shpo").atMost(1)).run();
    }

    @Fails("budget")
    @SimTest(seeds = 1)
    void aSecondBudgetKeepsTheFirst(Simulation sim) {
      hello(sim).budgets("{requests: 1}").budgets("{conflicts: 9}").run();
    }

    @SimTest(seeds = 1)
    void anExpectedFailureKeepsItsCapturedSecretOutOfItsReplay(Simulation sim) throws IOException {
      String password = "made-up-captured";
      hello(sim).step("apply: {apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {b: " + password + "}}")
          .eventually(cluster -> assertThat(cluster.get(Secret.class, "a").getType()).isEqualTo(password));

      String report = assertThrows(AssertionError.class, sim::run).getMessage();

      String file = report.replaceFirst("(?s).*kubesim replay '?([^'\\n]*).*", "$1");
      String saved = Files.readString(Path.of(file));
      String lambda = saved.replaceFirst("(?s).*<withheld inside>([^\"]*).*", "$1");
      assertThat(report + saved + new String(Base64.getDecoder().decode(lambda), StandardCharsets.ISO_8859_1))
          .contains("SerializedLambda").doesNotContain("made-up");
      assertThat(assertThrows(AssertionError.class, () -> sim.replay(file))).hasMessageContaining("is identical");
      assertThat(ReplayFiles.read(Path.of(file))).satisfies(replay -> assertThat(replay.standInsFor()).isEmpty())
          .extracting(replay -> replay.scenario().steps()).isEqualTo(sim.scenario().steps());
    }
  }
}
