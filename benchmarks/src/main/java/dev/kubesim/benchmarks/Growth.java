package dev.kubesim.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How time and allocation grow with ten times the objects, the steps or the watchers. */
public final class Growth {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final Duration WARM_UP = Duration.ofSeconds(12);
  private static final int ROUNDS = 9;

  private record Cost(double nanos, double bytes) {}

  private Growth() {}

  public static void main(String[] args) throws IOException {
    compare("objects, 100 to 1,000", builtin(100, 3)::run, builtin(1000, 3)::run);
    compare("objects under checks", checked(100)::run, checked(1000)::run);
    compare("steps, 50 to 500", builtin(5, 25)::run, builtin(5, 250)::run);
    compare("watchers, 100 to 1,000", watched(100), watched(1000));
  }

  private static Workload builtin(int objects, int rounds) throws IOException {
    return Workload.ofBuiltin(new Workload.Size(objects, rounds, true, Duration.ZERO), "");
  }

  private static Workload checked(int objects) throws IOException {
    return Workload.ofBuiltin(new Workload.Size(objects, 3, true, Duration.ZERO), """
        always:
        - count: {kind: ReplicaSet, atMost: 1000}
        - cel: {each: replicaset, rule: "size(owned) <= self.spec.replicas"}
        """);
  }

  private static Runnable watched(int watchers) {
    return () -> {
      WatchFanOut fanOut = new WatchFanOut();
      fanOut.watchers = watchers;
      fanOut.watch();
      IntStream.range(0, 100).forEach(_ -> fanOut.write());
    };
  }

  /** Ten of the small are timed against one of the large, in turns, so that both meet the same garbage and noise. */
  private static void compare(String what, Runnable small, Runnable large) {
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP.toNanos();) {
      small.run();
      large.run();
    }
    List<Cost> ratios = Stream.generate(() -> {
      Cost ten = cost(() -> IntStream.range(0, 10).forEach(_ -> small.run()));
      Cost one = cost(large);
      return new Cost(10 * one.nanos() / ten.nanos(), 10 * one.bytes() / ten.bytes());
    }).limit(ROUNDS).toList();
    System.out.printf(Locale.ROOT, "%-24s %4.1f times the time, %4.1f times the allocation%n", what,
        Spread.of(ratios.stream().mapToDouble(Cost::nanos)).median(),
        Spread.of(ratios.stream().mapToDouble(Cost::bytes)).median());
  }

  private static Cost cost(Runnable work) {
    long nanos = System.nanoTime();
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    work.run();
    return new Cost((double) (System.nanoTime() - nanos), (double) (THREADS.getCurrentThreadAllocatedBytes() - bytes));
  }
}
