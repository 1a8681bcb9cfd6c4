package dev.kubesim.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Rolls one large Deployment on kubesim and then on a real cluster, and prints the times. */
public final class RolloutComparison {
  private static final int REPLICAS = 1000;
  private static final int WARM_UPS = 12;
  private static final int MEASURED = 5;
  private static final int BAD_INPUT = 2;

  private RolloutComparison() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      if (args.length != 2 || !args[0].equals("--kubeconfig")) {
        throw new IOException("usage: benchmarks/run rollout --kubeconfig FILE");
      }
      try (KubectlProxy server = new KubectlProxy(Path.of(args[1]))) {
        compare(new RealRollout(server));
      }
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(BAD_INPUT);
    }
  }

  /** A search makes many runs in one JVM, so the warm time is the usual one. A single test pays the first. */
  private static void compare(Rollout realCluster) throws IOException, InterruptedException {
    List<Duration> times = new ArrayList<>();
    for (int run = 0; run < WARM_UPS + MEASURED; run++) {
      times.add(new SimulatedRollout().time(REPLICAS));
    }
    Duration warm = times.stream().skip(WARM_UPS).sorted().toList().get(MEASURED / 2);
    Duration real = realCluster.time(REPLICAS);
    System.out.printf(Locale.ROOT, "A rolling update of %,d replicas%n", REPLICAS);
    print("real cluster", real, real);
    print("kubesim, first in a new JVM", times.get(0), real);
    print("kubesim, median of " + MEASURED + " after " + WARM_UPS + " others", warm, real);
  }

  private static void print(String label, Duration time, Duration real) {
    System.out.printf(Locale.ROOT, "%-36s %7.2f s   ratio %5.1f%n", label, time.toNanos() / 1e9,
        (double) real.toNanos() / time.toNanos());
  }
}
