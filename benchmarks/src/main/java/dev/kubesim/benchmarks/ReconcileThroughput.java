package dev.kubesim.benchmarks;

import dev.kubesim.engine.result.RunResult;
import java.io.IOException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Reconciles a second in whole simulations, with the network, the checks and the edits that cause them. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 4, time = 10)
@Measurement(iterations = 4, time = 3)
public class ReconcileThroughput {
  private static final int ROUNDS = 10;

  @Param({"false", "true"})
  public boolean writing;

  @Param({"10", "100"})
  public int objects;

  @Param({"0", "2000"})
  public int watchDelayMillis;

  /** A Java Operator SDK operator. */
  @State(Scope.Thread)
  public static class Sdk {
    @Param({"1", "10"})
    public int workers;

    @SuppressWarnings("NullAway.Init") // JMH calls load first.
    private Workload workload;

    @Setup
    public void load(ReconcileThroughput settings) throws IOException {
      workload = Workload.ofOperator(settings.size(), workers);
    }
  }

  /** kubesim's ReplicaSet controller, which has Kubernetes' five workers. */
  @State(Scope.Thread)
  public static class ReplicaSets {
    @SuppressWarnings("NullAway.Init") // JMH calls load first.
    private Workload workload;

    @Setup
    public void load(ReconcileThroughput settings) throws IOException {
      workload = Workload.ofBuiltin(settings.size(), "");
    }
  }

  private Workload.Size size() {
    return new Workload.Size(objects, ROUNDS, writing, Duration.ofMillis(watchDelayMillis));
  }

  @Benchmark
  public RunResult operator(Sdk state) {
    return state.workload.run();
  }

  @Benchmark
  public RunResult builtin(ReplicaSets state) {
    return state.workload.run();
  }
}
