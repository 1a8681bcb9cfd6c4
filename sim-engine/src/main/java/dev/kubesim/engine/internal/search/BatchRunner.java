package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.process.Code;
import dev.kubesim.engine.internal.run.Attempt;
import dev.kubesim.engine.internal.run.Investigation;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Runs batches of one job, inside a worker. */
final class BatchRunner {
  private final Scenario scenario;
  private final Investigation investigation;
  private final LongConsumer begins;
  private final Consumer<Reply> replies;
  private final Map<Long, List<Plan>> aims = new HashMap<>();

  /** {@code begins} is told each run's seed beforehand. */
  BatchRunner(Job job, LongConsumer begins, Consumer<Reply> replies) {
    this.scenario = job.scenario();
    this.investigation =
        new Investigation(scenario, new Code(scenario, job.classpath().stream().map(Path::of).toList()));
    this.begins = begins;
    this.replies = replies;
  }

  void run(Batch batch) {
    switch (batch) {
      case Batch.OnePlan one -> holds(one.plan(), false);
      case Batch.Seeds seeds -> {
        for (long seed : seeds.seeds()) {
          if (!holds(Planner.plan(scenario, seed), true)) {
            break;
          }
        }
      }
      case Batch.Block block -> run(block);
      case Batch.Look look -> replies.accept(new Reply.Seen(investigation.look(look.plan(), look.event())));
    }
  }

  private boolean holds(Plan plan, boolean shrink) {
    begins.accept(plan.seed());
    Attempt attempt = investigation.judge(plan, shrink, Map.of());
    Reply.Ran ran = new Reply.Ran(attempt.result(), attempt.group(), 0, List.of());
    replies.accept(ran);
    return ran.held();
  }

  private void run(Batch.Block block) {
    Explorer explorer = new Explorer(scenario, block.searchSeed(), () -> aims(block.searchSeed()));
    Map<String, Verdict> explained = new HashMap<>();
    int failures = 0;
    for (long run = block.first(); run < block.first() + block.runs() && failures < block.mostFailures(); run++) {
      if (run > 0 && Instant.now().isAfter(block.deadline())) {
        return;
      }
      Plan plan =
          block.aimed() ? explorer.plan(run) : Planner.plan(scenario, Planner.seedOfRun(block.searchSeed(), run));
      begins.accept(plan.seed());
      Attempt attempt = investigation.judge(plan, true, explained);
      if (run == 0 && block.aimed()) {
        aims.put(block.searchSeed(), Aims.of(scenario, plan, attempt.openings()));
      }
      replies.accept(new Reply.Ran(attempt.result(), attempt.group(),
          block.aimed() && explorer.isAimed(run) ? aims(block.searchSeed()).size() : 0,
          explorer.learn(plan, attempt.behaviours())));
      switch (attempt.result().verdict()) {
        case Verdict.Inconclusive _ -> {
          return;
        }
        case Verdict.Violated violated -> {
          explained.putIfAbsent(attempt.group(), new Verdict.Violated(violated.failure().withoutRecording()));
          failures++;
        }
        case Verdict.Held _ -> {
          // On to the next.
        }
      }
    }
  }

  /** A worker that did not make the search's first run makes it again, uncounted. */
  private List<Plan> aims(long searchSeed) {
    return aims.computeIfAbsent(searchSeed, _ -> {
      Plan baseline = Explorer.baseline(scenario, searchSeed);
      return Aims.of(scenario, baseline, investigation.openings(baseline));
    });
  }
}
