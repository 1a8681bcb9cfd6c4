package dev.kubesim.engine.internal.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.run.KitHost;
import dev.kubesim.engine.internal.run.TestRuns;
import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.internal.search.Onlooker;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialRunnerTest {
  private static final int MOST_RUNS = 160;

  private static Scenario scenario(ShopOperator.Habit habit) {
    return TestRuns.scenario(ShopOperator.SCENARIO.replace("HABIT", habit.name()));
  }

  private static List<TrialRunner.Made> explore(Scenario scenario, List<String> accepted, int runs) {
    TrialRunner runner = new TrialRunner(scenario, KitHost.factory(), 0, accepted);
    List<TrialRunner.Made> made = new ArrayList<>();
    for (int number = 0; made.size() < runs; number++) {
      IntFunction<TrialRunner.Made> block = runner.block(number).orElseThrow();
      for (int i = 0; i < TrialRunner.BLOCK; i++) {
        made.add(block.apply(i));
      }
    }
    return made;
  }

  /** Makes those early runs of an exploration that have these variations and no fault, until one finds {@code name}. */
  private static List<TrialRunner.Made> hunt(Scenario scenario, List<String> variations, String name) {
    TrialRunner runner = new TrialRunner(scenario, KitHost.factory(), 0, List.of());
    Itinerary itinerary = new Itinerary(new Start(scenario, runner), 0, TrialRunner.BLOCK);
    List<TrialRunner.Made> made = new ArrayList<>();
    for (int number = 0; number * TrialRunner.BLOCK < MOST_RUNS; number++) {
      IntFunction<Trial> trials = itinerary.block(number);
      for (int i = number == 0 ? 1 : 0; i < TrialRunner.BLOCK; i++) {
        Trial trial = trials.apply(i);
        if (trial.plan().faults().isEmpty() && trial.variationNames().containsAll(variations)) {
          made.add(runner.block(number).orElseThrow().apply(i));
          if (made.getLast().attempt().result().coverage().explored().findings().containsKey(name)) {
            return made;
          }
        }
      }
    }
    return made;
  }

  private static Observations sum(List<TrialRunner.Made> runs) {
    return runs.stream().map(made -> made.attempt().result().coverage()).reduce(Observations.NONE, Observations::plus);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(textBlock = """
      KEEPS_INGRESS,         history:Ingress,                          addField goBack
      FORGETS_INGRESS,       history:Ingress,                          otherSpec restartAtRest goBack
      OWNS_LOGIN,            history:Secret.deleted,                   delete
      DELETES_BY_NAME,       isolation:Ingress.deleted,                addField goBack stranger
      SELECTS_BY_LABELS,     history:Deployment.spec.selector,         relabel
      KEEPS_SHELVES,         history:ConfigMap,                        removeField
      KEEPS_ERROR,           history:Shop.status.error,                lateInput
      NEVER_UPDATES_SERVICE, history:Service.spec.ports,               setField
      WAITS_FOR_PODS,        history:Deployment.spec.template.spec.containers.image, setField goBack
      LEAVES_BINDING,        history:ClusterRole,                      delete
      LEAKS_LABELS,          isolation:Deployment.spec.template.metadata.labels, sibling
      REMEMBERS_NAMES,       isolation:ClusterRole,                    namesake
      SHARED_SELECTOR,       isolation:Service.spec.selector,          sibling
      SHARED_BINDING,        isolation:ClusterRole.metadata.annotations, namesake
      NEEDS_THEME,           served:Error,                             removeField
      PLAIN_NAMES,           served:Deployment.spec.selector,          longName
      NEW_PASSWORDS,         restart-at-rest:Secret.data,              restartAtRest
      SHUFFLES_ENV,          restart-at-rest:Deployment.spec.template, restartAtRest
      BLIND_TO_CHILDREN,     restart-at-rest:Service,                  deleteChild restartAtRest
      BLIND_TO_LOGIN,        restart-at-rest:Secret.data,              alterInput restartAtRest
      """)
  void aBugIsFoundWithWhatItNeedsAndItsScenarioShowsItAgain(ShopOperator.Habit habit, String name, String needs) {
    List<TrialRunner.Made> runs = hunt(scenario(habit), List.of(needs.split(" ", -1)), name);

    assertThat(sum(runs).explored().findings()).hasEntrySatisfying(name,
        found -> assertThat(found.names()).containsExactly(needs.split(" ", -1)));
    Failure failure = TestRuns.failureOf(runs.getLast().attempt().result());
    Scenario saved = ScenarioFiles.fromDocument(ScenarioFiles.toDocument(runs.getLast().scenario()), "saved");
    RunResult again = new Investigation(saved, KitHost.factory()).judge(failure.plan(), false, Map.of()).result();
    assertThat(TestRuns.failureOf(again).traceDigest()).isEqualTo(failure.traceDigest());
    assertThat(failure.expected() + failure.found()).doesNotContain("first-wor", "Zmlyc3Qtd29y");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(textBlock = """
      NONE,              80,  ''
      POLLS,             24,  ''
      COUNTS_EDITS,      16,  it may be a record of what happened
      REFUSES_TO_SHRINK, 40,  its status or an Event says why
      """)
  void whatIsMeantIsAtMostAdvice(ShopOperator.Habit habit, int runs, String advice) {
    Observations seen = sum(explore(scenario(habit), List.of(), runs));

    assertThat(seen.explored().findings()).isEmpty();
    assertThat(seen.warnings()).isEmpty();
    assertThat(seen.judged()).contains("history", "isolation", "restart-at-rest", "served");
    assertThat(String.join("\n", seen.advice())).contains(advice);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      NEVER_UPDATES_SERVICE | patch: {target: shop/demo, merge: {spec: {port: 81}}}
      BLIND_TO_CHILDREN     | delete: {target: service/demo}
      """)
  void aResourceThatMerelyStandsByIsNotBlamed(ShopOperator.Habit habit, String step) {
    RunResult result = runOnce(habit, anotherShop("theme: {colour: red}") + """
          - %s
          - expectFresh: shop/demo
        """.formatted(step));

    assertThat(TestRuns.failureOf(result).check()).isEqualTo("history");
  }

  @Test
  void whatAnotherSpecAskedForIsBlamedOnItDespiteAnEdit() {
    RunResult result = runOnce(ShopOperator.Habit.LEAKS_LABELS, anotherShop("labels: {tier: gold}") + """
          - patch: {target: shop/demo, merge: {spec: {port: 81}}}
          - expectFresh: shop/demo
        """);

    assertThat(TestRuns.failureOf(result).check()).isEqualTo("isolation");
  }

  @Test
  void theGarbageOfAnotherResourceExcusesNothing() {
    RunResult result = runOnce(ShopOperator.Habit.NEVER_UPDATES_SERVICE, anotherShop("theme: {colour: red}") + """
          - delete: shop/other
          - patch: {target: shop/demo, merge: {spec: {port: 81}}}
          - expectFresh: shop/demo
        cluster: {controllers: false}
        """);

    assertThat(TestRuns.failureOf(result).check()).isEqualTo("history");
  }

  @Test
  void whatNoGarbageCollectorRemovedIsNotHeldAgainstTheController() {
    RunResult result = runOnce(ShopOperator.Habit.KEEPS_SHELVES, """
          - settle: {}
          - delete: shop/demo
          - apply:
              apiVersion: example.com/v1
              kind: Shop
              metadata: {name: demo}
              spec: {image: "shop:1", replicas: 2, port: 80, loginName: login}
          - expectFresh: shop/demo
        cluster: {controllers: false}
        """);

    assertThat(result.verdict()).isEqualTo(new Verdict.Held());
    assertThat(String.join("\n", result.coverage().advice())).contains("no garbage collector");
  }

  /** The steps that put a second Shop beside the first, with one more field in its spec. */
  private static String anotherShop(String field) {
    return """
          - apply:
              apiVersion: example.com/v1
              kind: Shop
              metadata: {name: other}
              spec: {image: "shop:1", replicas: 1, port: 80, loginName: login, %s}
          - settle: {}
        """.formatted(field);
  }

  private static RunResult runOnce(ShopOperator.Habit habit, String more) {
    Scenario scenario = TestRuns.scenario(ShopOperator.SCENARIO.replace("HABIT", habit.name()) + more);
    Plan plan = new Plan(1, Planner.plannedSteps(scenario, 1), List.of());
    return new Investigation(scenario, KitHost.factory()).judge(plan, false, Map.of()).result();
  }

  /** A worker's watchdog would otherwise take a long explanation for a stuck run. */
  @Test
  void anOnlookerHearsWhenAFindingIsBeingExplained() {
    List<Boolean> heard = new ArrayList<>();
    TrialRunner runner = new TrialRunner(scenario(ShopOperator.Habit.NEW_PASSWORDS), KitHost.factory(), 0, List.of());
    runner.watchedBy(new Onlooker.Patient(heard::add));

    IntFunction<TrialRunner.Made> block = runner.block(0).orElseThrow();
    for (int i = 0; i < TrialRunner.BLOCK && heard.isEmpty(); i++) {
      var _ = block.apply(i);
    }

    assertThat(heard).containsExactly(true, false);
  }

  @Test
  void anAcceptedFindingIsListedAndIsNoViolation() {
    List<TrialRunner.Made> runs =
        explore(scenario(ShopOperator.Habit.NEW_PASSWORDS), List.of("restart-at-rest:Secret"), 8);

    assertThat(sum(runs).explored().accepted()).containsExactly("restart-at-rest:Secret.data");
    assertThat(runs).allMatch(made -> made.attempt().result().verdict() instanceof Verdict.Held);
  }

  @Test
  void aRunIsTheSameWhateverItsWorkerDidBefore() {
    Scenario scenario = scenario(ShopOperator.Habit.NONE);
    List<TrialRunner.Made> all = explore(scenario, List.of(), 3 * TrialRunner.BLOCK);

    IntFunction<TrialRunner.Made> third =
        new TrialRunner(scenario, KitHost.factory(), 0, List.of()).block(2).orElseThrow();

    for (int i = 0; i < TrialRunner.BLOCK; i++) {
      assertThat(third.apply(i).attempt().result().traceDigest())
          .isEqualTo(all.get(2 * TrialRunner.BLOCK + i).attempt().result().traceDigest());
    }
  }

  @Test
  void aScenarioWithNothingToVarySaysSo() {
    Scenario scenario = TestRuns.scenario("controllers: [{builtin: replicaset}]");

    assertThat(sum(explore(scenario, List.of(), 8)).warnings())
        .contains("only the scenario itself was run, because it makes no object that a controller of yours serves");
  }
}
