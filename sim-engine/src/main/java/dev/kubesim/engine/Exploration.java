package dev.kubesim.engine;

import dev.kubesim.engine.internal.classpath.ClassPathWarnings;
import dev.kubesim.engine.internal.explore.TrialRunner;
import dev.kubesim.engine.internal.worker.Batch;
import dev.kubesim.engine.internal.worker.Job;
import dev.kubesim.engine.internal.worker.SecretGuard;
import dev.kubesim.engine.internal.worker.Totals;
import dev.kubesim.engine.internal.worker.WorkerReply;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Looks for what can go wrong with an operator, with a scenario as no more than a starting point. It varies the specs
 * of the scenario's resources and the world around them, goes on after a finding, and shrinks each. Results do not
 * depend on how many workers there are.
 *
 * {@snippet :
 * try (Search search = new Search(Exploration.options())) {
 *   ScenarioResult result = new Exploration(search).run(scenario, Exploration.options());
 * }
 * }
 */
public final class Exploration {
  public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);
  /** The annotation of a scenario file that lists the findings which it accepts, separated by commas or lines. */
  public static final String ACCEPT = "kubesim.dev/accept";

  private static final AtomicInteger BEGUN = new AtomicInteger();

  private final Search search;
  private final List<String> accepted;

  /** It uses the workers of {@code search}, which the caller closes. */
  public Exploration(Search search) {
    this(search, List.of());
  }

  private Exploration(Search search, List<String> accepted) {
    this.search = search;
    this.accepted = accepted;
  }

  /** As many runs as fit in a minute, from seed 0, on one worker. */
  public static Search.Options options() {
    return Search.Options.of(Integer.MAX_VALUE).withBudget(DEFAULT_BUDGET);
  }

  /** Also accepts these findings, each by its name or by the first parts of it. They then change no verdict. */
  public Exploration accepting(List<String> names) {
    return new Exploration(search, Stream.concat(accepted.stream(), names.stream()).distinct().toList());
  }

  /** Also accepts those that a scenario file lists under the annotation {@link #ACCEPT}. */
  public Exploration acceptingAsIn(Path scenarioFile) {
    return accepting(ScenarioFiles.annotation(scenarioFile, ACCEPT).stream()
        .flatMap(names -> Stream.of(names.split("[,\\n]", 0))).map(String::strip).filter(name -> !name.isEmpty())
        .toList());
  }

  /**
   * Makes runs until the options' runs or budget are spent. Their strategy, and what follows a failure, play no part.
   *
   * @throws dev.kubesim.engine.scenario.BadScenarioException if a controller cannot be found, or the cluster refuses
   *     one of the scenario's steps
   */
  public ScenarioResult run(Scenario scenario, Search.Options options) {
    return run(scenario, options, Shard.WHOLE).result();
  }

  /** Makes one shard's part of the runs of {@link #run(Scenario, Search.Options)}. */
  public ShardResult run(Scenario scenario, Search.Options options, Shard shard) {
    Search.Options own =
        options.withStrategy(Search.Strategy.EXPLORING).withAfterFailure(Search.AfterFailure.KEEP_GOING);
    Job job = Job.of(scenario, own.classpath(), own.watchdog());
    SecretGuard guard = new SecretGuard(scenario);
    return new ShardResult(scenario, guard, own, ClassPathWarnings.of(scenario, own.classpath()),
        guard.masking(() -> explore(job, guard, own, shard)));
  }

  private Totals explore(Job job, SecretGuard guard, Search.Options options, Shard shard) {
    Instant deadline = search.begin(options, shard);
    int number = BEGUN.incrementAndGet();
    IntUnaryOperator block = batch -> shard.firstBlock() + batch * shard.count();
    int batches = Math.ceilDiv(Math.ceilDiv(options.runs(), TrialRunner.BLOCK) - shard.firstBlock(), shard.count());
    return search.timed(totals -> search.workers().run(batches,
        batch -> new Batch.Trials(job, number, options.seed(), accepted,
            block.applyAsInt(batch),
            Math.min(TrialRunner.BLOCK, options.runs() - block.applyAsInt(batch) * TrialRunner.BLOCK),
            deadline),
        (batch, runs) -> {
          int run = block.applyAsInt(batch) * TrialRunner.BLOCK;
          for (WorkerReply.Ran ran : runs) {
            run++;
            totals.add(run, guard.passKeepingItsScenario(run == 1 ? ran : survived(ran)));
            if (run == 1 && ran.result().verdict() instanceof Verdict.Inconclusive) {
              totals.haltedAt(run);
              return false;
            }
          }
          return !runs.isEmpty();
        }));
  }

  /** A run that cost its worker's life, and with it the rest of its block, does not end the exploration. */
  private static WorkerReply.Ran survived(WorkerReply.Ran ran) {
    RunResult result = ran.result();
    return result.verdict() instanceof Verdict.Inconclusive lost
        ? ran.with(new RunResult(result.seed(), new Verdict.Held(), "",
            result.coverage().warning("a run and the rest of its block proved nothing: " + lost.reason())))
        : ran;
  }
}
