package dev.kubesim.jmh;

import dev.kubesim.engine.result.RunResult;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs of a scenario a second. The JIT takes about a minute over an operator and its libraries. */
@Fork(1)
@Warmup(iterations = 6, time = 10)
@Measurement(iterations = 5, time = 5)
public class ScenarioBenchmark {
  /** Makes one run. JMH consumes the result, so that the work cannot be optimised away. */
  @Benchmark
  public RunResult runs(ScenarioState state) {
    return state.run();
  }
}
