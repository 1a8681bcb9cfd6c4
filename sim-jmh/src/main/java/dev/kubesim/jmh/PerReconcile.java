package dev.kubesim.jmh;

import com.sun.management.ThreadMXBean;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.DoubleAdder;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Adds to a benchmark's figures: reconciles a second, and the API calls and allocation of each. Allocation is that of
 * whole runs, the simulated cluster's included. Where reconciles cannot be seen, the figures are for each run.
 */
public final class PerReconcile implements InternalProfiler {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final DoubleAdder RECONCILES = new DoubleAdder();
  private static final DoubleAdder REQUESTS = new DoubleAdder();

  private long startNanos;
  private long startBytes;

  /** Counts a run towards the figures, and gives it back. */
  public static RunResult count(RunResult run) {
    if (!(run.verdict() instanceof Verdict.Held)) {
      throw new IllegalStateException(
          "a run that does not hold ends early, so it cannot be timed; see what kubesim run says");
    }
    RECONCILES.add((double) run.coverage().reconciles());
    REQUESTS.add(Objects.requireNonNull(run.coverage().health().figures().get(Figure.REQUESTS)).total());
    return run;
  }

  @Override
  public String getDescription() {
    return "Reconciles, and the API calls and allocation of each";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    RECONCILES.reset();
    REQUESTS.reset();
    startNanos = System.nanoTime();
    startBytes = THREADS.getTotalThreadAllocatedBytes();
  }

  @Override
  public List<ScalarResult> afterIteration(BenchmarkParams benchmark, IterationParams iteration,
      IterationResult result) {
    double bytes = (double) (THREADS.getTotalThreadAllocatedBytes() - startBytes);
    double reconciles = RECONCILES.sum();
    double count = reconciles > 0 ? reconciles : (double) result.getMetadata().getAllOps();
    String each = reconciles > 0 ? "/reconcile" : "/op";
    List<ScalarResult> figures = new ArrayList<>(List.of(figure("allocation", bytes / count, "B" + each)));
    if (REQUESTS.sum() > 0) {
      figures.add(figure("apiCalls", REQUESTS.sum() / count, "calls" + each));
    }
    if (reconciles > 0) {
      figures.add(figure("reconciles", reconciles * 1e9 / (double) (System.nanoTime() - startNanos), "1/s"));
    }
    return figures;
  }

  private static ScalarResult figure(String name, double value, String unit) {
    return new ScalarResult(name, value, unit, AggregationPolicy.AVG);
  }
}
