package dev.kubesim.engine;

import dev.kubesim.engine.internal.classpath.ClassPathWarnings;
import dev.kubesim.engine.internal.worker.Batch;
import dev.kubesim.engine.internal.worker.Job;
import dev.kubesim.engine.internal.worker.SecretGuard;
import dev.kubesim.engine.internal.worker.Tally;
import dev.kubesim.engine.internal.worker.Totals;
import dev.kubesim.engine.internal.worker.WorkerJvm;
import dev.kubesim.engine.internal.worker.WorkerPool;
import dev.kubesim.engine.internal.worker.WorkerReply;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.CodeChange;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/**
 * Runs scenarios in worker JVMs, which it starts with the agent and watches over. Results do not depend on how many
 * workers there are. Not thread-safe.
 */
public final class Search implements AutoCloseable {
  /** A scenario that fails all the time has no more to show after these. */
  private static final int FAILURES_IN_A_BLOCK = 8;

  /** How a search picks its plans. */
  public enum Strategy {
    /** Some at random; and others that repeat an earlier run, to strike where few runs have been. */
    AIMED,
    /** Each from a seed of its own. */
    RANDOM,
    /** As an {@link Exploration} does, which also varies the steps. */
    EXPLORING
  }

  /** How far a search goes once a run has failed. */
  public enum AfterFailure {
    STOP,
    /** To the end of that block of 50 runs, or to its eighth failure. */
    FINISH_BLOCK,
    KEEP_GOING
  }

  /**
   * How to search.
   *
   * @param seed what the seed of each run is derived from
   * @param jobs how many worker JVMs, or {@link #AUTOMATIC_JOBS}
   * @param classpath if not empty, used in place of the class paths that scenarios give
   * @param watchdog the wall time for which a thread may hold the simulation still
   * @param jvmOptions for the workers. Unless they set {@code -XX:TieredStopAtLevel}, the optimising JIT is used once
   *     the work left is long enough for it to pay
   * @param budget the wall time after which no further run of a scenario begins, and a failure is shrunk no further
   */
  public record Options(int runs, long seed, int jobs, List<Path> classpath, Duration watchdog, List<String> jvmOptions,
      Strategy strategy, Optional<Duration> budget, AfterFailure afterFailure) {
    public static final int DEFAULT_RUNS = 200;
    /** For a replay whose plan holds: enough for a default search, and as many again near that plan. */
    public static final int DEFAULT_REPLAY_RUNS = 400;

    /** As many workers as pay for their start, within the cores and memory of this machine or container. */
    public static final int AUTOMATIC_JOBS = 0;

    /** JVM options that keep a worker to the quick JIT, however long its search. */
    public static final List<String> SHORT_LIVED = WorkerJvm.QUICK;

    public Options {
      if (runs < 1 || jobs < 0) {
        throw new IllegalArgumentException("runs must be at least 1, and jobs must not be negative");
      }
      classpath = classpath.stream().map(Path::toAbsolutePath).toList();
      jvmOptions = List.copyOf(jvmOptions);
    }

    /** This many runs from seed 0, on one worker. */
    public static Options of(int runs) {
      return new Options(runs, 0, 1, List.of(), Duration.ofSeconds(20), List.of(), Strategy.AIMED, Optional.empty(),
          AfterFailure.FINISH_BLOCK);
    }

    public Options withRuns(int other) {
      return new Options(other, seed, jobs, classpath, watchdog, jvmOptions, strategy, budget, afterFailure);
    }

    public Options withSeed(long other) {
      return new Options(runs, other, jobs, classpath, watchdog, jvmOptions, strategy, budget, afterFailure);
    }

    public Options withJobs(int other) {
      return new Options(runs, seed, other, classpath, watchdog, jvmOptions, strategy, budget, afterFailure);
    }

    public Options withClasspath(List<Path> other) {
      return new Options(runs, seed, jobs, other, watchdog, jvmOptions, strategy, budget, afterFailure);
    }

    public Options withWatchdog(Duration other) {
      return new Options(runs, seed, jobs, classpath, other, jvmOptions, strategy, budget, afterFailure);
    }

    public Options withJvmOptions(List<String> other) {
      return new Options(runs, seed, jobs, classpath, watchdog, other, strategy, budget, afterFailure);
    }

    public Options withStrategy(Strategy other) {
      return new Options(runs, seed, jobs, classpath, watchdog, jvmOptions, other, budget, afterFailure);
    }

    public Options withBudget(Duration other) {
      return new Options(runs, seed, jobs, classpath, watchdog, jvmOptions, strategy, Optional.of(other), afterFailure);
    }

    public Options withAfterFailure(AfterFailure other) {
      return new Options(runs, seed, jobs, classpath, watchdog, jvmOptions, strategy, budget, other);
    }
  }

  private final Options options;
  private final WorkerPool workers;
  private BiConsumer<Scenario, Sighting> onSighting = (_, _) -> {};

  public Search(Options options) {
    this(options, options.jobs() == Options.AUTOMATIC_JOBS
        ? WorkerPool.forThisMachine(options.jvmOptions())
        : WorkerPool.of(options.jobs(), options.jvmOptions()));
  }

  private Search(Options options, WorkerPool workers) {
    this.options = options;
    this.workers = workers;
  }

  /**
   * A search that makes its runs in this JVM, so that a debugger of it stops in the controllers. The first run loads
   * the agent for good. There is no watchdog, and the options' jobs and JVM options play no part.
   */
  public static Search inThisJvm(Options options) {
    return new Search(options, WorkerPool.inThisJvm());
  }

  /**
   * Makes runs in order, until all have held or a block of them has had a failure.
   *
   * @throws BadScenarioException if a controller cannot be found, or the cluster refuses a step
   */
  public ScenarioResult run(Scenario scenario) {
    return run(scenario, options.runs());
  }

  /** As {@link #run(Scenario)}, with its own number of runs, so that unlike scenarios can share warm workers. */
  public ScenarioResult run(Scenario scenario, int runs) {
    return run(scenario, options.withRuns(runs));
  }

  /** As {@link #run(Scenario)}, with options of its own. The workers stay as they were started. */
  public ScenarioResult run(Scenario scenario, Options own) {
    return run(scenario, own, Shard.WHOLE).result();
  }

  /** Makes one shard's part of the runs of {@link #run(Scenario, Options)}. */
  public ShardResult run(Scenario scenario, Options own, Shard shard) {
    if (own.strategy() == Strategy.EXPLORING) {
      return new Exploration(this).run(scenario, own, shard);
    }
    Job job = Job.of(scenario, own.classpath(), own.watchdog());
    List<String> warnings = ClassPathWarnings.of(scenario, own.classpath());
    SecretGuard guard = new SecretGuard(scenario);
    AtomicBoolean sighted = new AtomicBoolean();
    Consumer<WorkerReply.Confirmed> early = confirmed -> {
      if (!sighted.getAndSet(true)) {
        onSighting.accept(scenario, guard.pass(confirmed));
      }
    };
    return new ShardResult(scenario, guard, own, warnings, guard.masking(() -> search(job, guard, own, shard, early)));
  }

  /** Runs the plan of an earlier failure once, and gives the result as that of a search. */
  public ShardResult run(Scenario scenario, Options own, Plan plan) {
    Batch batch = new Batch.Saved(Job.of(scenario, own.classpath(), own.watchdog()), plan, 0);
    SecretGuard guard = new SecretGuard(scenario);
    return new ShardResult(scenario, guard, own, ClassPathWarnings.of(scenario, own.classpath()),
        guard.masking(() -> timed(totals -> workers.run(batch).forEach(ran -> totals.add(1, guard.pass(ran))))));
  }

  /** Has the workers take up a change of the code, and keep what they can of their warmth. */
  public void refresh(CodeChange change) {
    workers.refresh(change);
  }

  /** Has {@code listener} told of each search's first failure before that is shrunk, on the thread that searches. */
  public void onSighting(BiConsumer<Scenario, Sighting> listener) {
    onSighting = listener;
  }

  /** Says that this many searches will follow the next, each like it, so that workers are started for the whole. */
  public void expect(int searches) {
    workers.expect(searches);
  }

  /** Gives the deadline of a search that begins now. */
  Instant begin(Options own, Shard shard) {
    Instant deadline = own.budget().map(Instant.now()::plus).orElse(Instant.MAX);
    workers.begin(own.runs() / shard.count(), deadline);
    return deadline;
  }

  private Totals search(Job job, SecretGuard guard, Options own, Shard shard, Consumer<WorkerReply.Confirmed> early) {
    int mostFailures = switch (own.afterFailure()) {
      case STOP -> 1;
      case FINISH_BLOCK -> FAILURES_IN_A_BLOCK;
      case KEEP_GOING -> Integer.MAX_VALUE;
    };
    Instant deadline = begin(own, shard);
    IntUnaryOperator firstRun = batch -> (shard.firstBlock() + batch * shard.count()) * Batch.Block.SIZE;
    int batches = Math.ceilDiv(Math.ceilDiv(own.runs(), Batch.Block.SIZE) - shard.firstBlock(), shard.count());
    return timed(totals -> workers.run(batches, batch -> {
      int first = firstRun.applyAsInt(batch);
      return new Batch.Block(job, own.seed(), own.strategy() == Strategy.AIMED, first,
          Math.min(Batch.Block.SIZE, own.runs() - first), mostFailures, deadline);
    }, early, (batch, runs) -> {
      int run = firstRun.applyAsInt(batch);
      for (WorkerReply.Ran ran : runs) {
        totals.add(++run, guard.pass(ran));
      }
      boolean halts =
          runs.stream().map(ran -> ran.result().verdict()).anyMatch(verdict -> verdict instanceof Verdict.Inconclusive
              || (verdict instanceof Verdict.Violated && own.afterFailure() != AfterFailure.KEEP_GOING));
      if (halts) {
        totals.haltedAt(run);
      }
      // Blocks that the budget cut short all count, as several workers may each have had one.
      return !halts && (runs.size() == Batch.Block.SIZE || Instant.now().isAfter(deadline));
    }));
  }

  WorkerPool workers() {
    return workers;
  }

  Totals timed(Consumer<Totals> runs) {
    long startNanos = System.nanoTime();
    Totals totals = new Totals();
    runs.accept(totals);
    totals.took(Duration.ofNanos(System.nanoTime() - startNanos));
    if (workers.isStopped()) {
      totals.incomplete("the search was interrupted");
    }
    return totals;
  }

  /** Runs the random plans of exactly these seeds, in this order and in one worker, until one does not hold. */
  public List<RunResult> run(Scenario scenario, List<Long> seeds) {
    SecretGuard guard = new SecretGuard(scenario);
    return guard.masking(() -> workers.run(new Batch.Seeds(job(scenario), List.copyOf(seeds))).stream().map(guard::pass)
        .map(WorkerReply.Ran::result).toList());
  }

  /** Runs exactly this plan. */
  public ScenarioResult run(Scenario scenario, Plan plan) {
    return tally(scenario, plan, new Batch.OnePlan(job(scenario), plan), 1);
  }

  /** As {@link #replay(Scenario, Plan, int)}, with no search around the plan. */
  public ScenarioResult replay(Scenario scenario, Plan plan) {
    return replay(scenario, plan, 1);
  }

  /**
   * Runs a failure's plan again. A change to the code shifts the schedule, so one run that holds proves nothing: plans
   * around it follow, until one fails or there have been {@code runs} in all. If none of its faults fires any more,
   * that is inconclusive.
   */
  public ScenarioResult replay(Scenario scenario, Plan plan, int runs) {
    return tally(scenario, plan, new Batch.Saved(job(scenario), plan, runs - 1), runs);
  }

  /** As {@link #replay(Scenario, Plan, int)}, and compares the outcome with the saved one. */
  public Replayed replay(Replay replay, int runs) {
    return new Replayed(replay, replay(replay.scenario(), replay.plan(), runs));
  }

  private ScenarioResult tally(Scenario scenario, Plan plan, Batch batch, int runs) {
    SecretGuard guard = new SecretGuard(scenario);
    List<String> warnings = ClassPathWarnings.of(scenario, options.classpath());
    return guard.masking(() -> new Tally(scenario, runs, timed(totals -> {
      List<WorkerReply.Ran> made = workers.run(batch);
      // A failure settles what an inconclusive run before it left open.
      boolean failed = !made.isEmpty() && made.getLast().result().verdict() instanceof Verdict.Violated;
      for (int i = 0; i < made.size(); i++) {
        WorkerReply.Ran ran = guard.pass(made.get(i));
        totals.add(i + 1,
            failed && ran.result().verdict() instanceof Verdict.Inconclusive ? ran.with(new Verdict.Held()) : ran);
      }
    })).ofReplay(plan, batch instanceof Batch.Saved).withWarnings(warnings));
  }

  /**
   * Makes one run of a plan and no other, as far as an event, counted from 1; or to its end, if that is 0.
   *
   * @throws IllegalStateException if the worker could not get that far
   */
  public Snapshot look(Scenario scenario, Plan plan, int event) {
    try {
      return workers.look(new Batch.Look(job(scenario), plan, event));
    } catch (IllegalStateException e) {
      throw new IllegalStateException(new SecretGuard(scenario).masking(() -> String.valueOf(e.getMessage())));
    }
  }

  /** Starts a worker now, so that it gets ready while the caller does. */
  public void prepare() {
    prepare(options, Shard.WHOLE);
  }

  /** As {@link #prepare()}, for the search that will be the first. */
  public void prepare(Options first, Shard shard) {
    var _ = begin(first, shard);
    workers.prepare();
  }

  /** How many runs the workers have made so far. Any thread may ask. */
  public long runsMade() {
    return workers.runsMade();
  }

  /** Ends the workers, from any thread. A search under way gives what it has found, and later ones make no run. */
  public void stop() {
    workers.stop();
  }

  private Job job(Scenario scenario) {
    return Job.of(scenario, options.classpath(), options.watchdog());
  }

  /** Ends the workers. */
  @Override
  public void close() {
    workers.close();
  }
}
