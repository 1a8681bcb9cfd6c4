package dev.kubesim.engine;

import dev.kubesim.engine.internal.search.Batch;
import dev.kubesim.engine.internal.search.Job;
import dev.kubesim.engine.internal.search.Tally;
import dev.kubesim.engine.internal.search.WorkerPool;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Runs scenarios in worker JVMs, which it starts with the agent and watches over. Results do not depend on how many
 * workers there are. Not thread-safe.
 */
public final class Search implements AutoCloseable {
  private static final int RUNS_PER_BATCH = 20;

  /**
   * How to search.
   *
   * @param seed what the seed of each run is derived from
   * @param jobs how many worker JVMs
   * @param classpath if not empty, used in place of the class paths that scenarios give
   * @param watchdog the wall time for which a thread may hold the simulation still
   * @param jvmOptions for the workers
   */
  public record Options(int runs, long seed, int jobs, List<Path> classpath, Duration watchdog,
      List<String> jvmOptions) {
    public static final int DEFAULT_RUNS = 200;

    public Options {
      if (runs < 1 || jobs < 1) {
        throw new IllegalArgumentException("runs and jobs must be at least 1");
      }
      classpath = classpath.stream().map(Path::toAbsolutePath).toList();
      jvmOptions = List.copyOf(jvmOptions);
    }

    /** This many runs from seed 0, on one worker. */
    public static Options of(int runs) {
      return new Options(runs, 0, 1, List.of(), Duration.ofSeconds(20), List.of());
    }

    public Options withSeed(long other) {
      return new Options(runs, other, jobs, classpath, watchdog, jvmOptions);
    }

    public Options withJobs(int other) {
      return new Options(runs, seed, other, classpath, watchdog, jvmOptions);
    }

    public Options withClasspath(List<Path> other) {
      return new Options(runs, seed, jobs, other, watchdog, jvmOptions);
    }

    public Options withWatchdog(Duration other) {
      return new Options(runs, seed, jobs, classpath, other, jvmOptions);
    }

    public Options withJvmOptions(List<String> other) {
      return new Options(runs, seed, jobs, classpath, watchdog, other);
    }
  }

  private final Options options;
  private final WorkerPool workers;

  public Search(Options options) {
    this.options = options;
    this.workers = new WorkerPool(options.jobs(), options.jvmOptions());
  }

  /**
   * Runs seeds in order until one does not hold, or all have.
   *
   * @throws BadScenarioException if a controller cannot be found, or the cluster refuses a step
   */
  public ScenarioResult run(Scenario scenario) {
    return run(scenario, options.runs());
  }

  /** As {@link #run(Scenario)}, with its own number of runs, so that unlike scenarios can share warm workers. */
  public ScenarioResult run(Scenario scenario, int runs) {
    if (runs < 1) {
      throw new IllegalArgumentException("runs must be at least 1");
    }
    Tally tally = new Tally(scenario, runs);
    Job job = job(scenario);
    int batches = Math.ceilDiv(runs, RUNS_PER_BATCH);
    workers.run(batches, batch -> {
      long first = (long) batch * RUNS_PER_BATCH;
      return new Batch.Seeds(job, LongStream.range(first, Math.min(first + RUNS_PER_BATCH, runs))
          .mapToObj(run -> Planner.seedOfRun(options.seed(), run)).toList());
    }, tally::add);
    return tally.ofSearch();
  }

  /** Runs exactly these seeds, in this order and in one worker, until one does not hold. */
  public List<RunResult> run(Scenario scenario, List<Long> seeds) {
    return workers.run(new Batch.Seeds(job(scenario), List.copyOf(seeds)));
  }

  /** Runs exactly this plan. */
  public ScenarioResult replay(Scenario scenario, Plan plan) {
    Tally tally = new Tally(scenario, 1);
    workers.run(new Batch.OnePlan(job(scenario), plan)).forEach(tally::add);
    return tally.ofReplay();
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
