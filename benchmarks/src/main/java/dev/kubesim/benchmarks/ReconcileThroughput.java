package dev.kubesim.benchmarks;

import dev.kubesim.engine.Simulator;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs of a scenario a second, each with a new seed, and the reconciles a second within them. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 6, time = 10)
@Measurement(iterations = 5, time = 5)
public class ReconcileThroughput {
  /** A scenario that holds, relative to the benchmarks folder. */
  @Param("scenarios/pod-counting.yaml")
  public String scenario = "";

  @SuppressWarnings("NullAway.Init") // JMH calls load first.
  private Simulator simulator;
  private long runs;

  /** JMH reports each public field as a rate. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Counts {
    public long reconciles;

    @Setup(Level.Iteration)
    public void reset() {
      reconciles = 0;
    }
  }

  @Setup
  public void load() {
    simulator = new Simulator(ScenarioFiles.read(Path.of(scenario)), List.of());
  }

  @Benchmark
  public void runs(Counts counts) {
    RunResult result = simulator.run(Planner.seedOfRun(0, runs++));
    if (!(result.verdict() instanceof Verdict.Held)) {
      throw new IllegalStateException(
          "a run that does not hold ends early, so it cannot be timed: " + result.verdict());
    }
    counts.reconciles += result.coverage().reconciles();
  }
}
