package dev.kubesim.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Whole runs in a plain unit test, of built-in controllers and of those on the kit. */
public final class TestRuns {
  public static final long SEED = 1;

  private TestRuns() {}

  /** A scenario with this {@code spec}, in YAML. */
  public static Scenario scenario(String spec) {
    try {
      Path file = Files.createTempFile("scenario", ".yaml");
      try {
        return ScenarioFiles.read(Files.writeString(file,
            "apiVersion: kubesim.dev/v1\nkind: Scenario\nmetadata: {name: test}\nspec:\n" + spec.indent(2)));
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every step of a scenario that generates none, each a second after the one before, with just these faults. */
  public static Plan plan(Scenario scenario, Fault... faults) {
    Gap second = new Gap(Duration.ofSeconds(1), 0);
    return new Plan(SEED,
        IntStream.range(0, scenario.steps().size()).mapToObj(i -> new PlannedStep(i, List.of(), second)).toList(),
        List.of(faults));
  }

  /** One run, which is not compared, confirmed or shrunk. */
  public static Run run(Scenario scenario, Fault... faults) {
    return Run.execute(scenario, KitHost.factory(), plan(scenario, faults), RunOptions.USUAL);
  }

  /** The verdict that a search would give: compared, confirmed, shrunk and explained. */
  public static RunResult judge(Scenario scenario, Fault... faults) {
    return new Investigation(scenario, KitHost.factory()).judge(plan(scenario, faults), true, Map.of()).result();
  }

  public static Outcome.Broken violationOf(Run run) {
    assertThat(run.outcome()).isInstanceOf(Outcome.Broken.class);
    return (Outcome.Broken) run.outcome();
  }

  public static Failure failureOf(RunResult result) {
    assertThat(result.verdict()).isInstanceOf(Verdict.Violated.class);
    return ((Verdict.Violated) result.verdict()).failure();
  }

  public static <E extends Event> List<E> events(Run run, Class<E> type) {
    return run.world().trace().entries().stream().map(Trace.Entry::event).filter(type::isInstance).map(type::cast)
        .toList();
  }
}
