package dev.kubesim.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** Rolls one large Deployment on kubesim and then on a real cluster, and prints both times. */
public final class RolloutComparison {
  private static final int REPLICAS = 1000;
  private static final int BAD_INPUT = 2;

  private RolloutComparison() {}

  public static void main(String[] args) throws InterruptedException {
    try {
      if (args.length != 2 || !args[0].equals("--kubeconfig")) {
        throw new IOException("usage: benchmarks/run rollout --kubeconfig FILE");
      }
      try (KubectlProxy server = new KubectlProxy(Path.of(args[1]))) {
        System.out.print(report(new SimulatedRollout().time(REPLICAS), new RealRollout(server).time(REPLICAS)));
      }
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(BAD_INPUT);
    }
  }

  private static String report(Duration simulated, Duration real) {
    return String.format(Locale.ROOT, """
        A rolling update of %,d replicas
        kubesim       %8.2f s
        real cluster  %8.2f s
        ratio         %8.1f
        """, REPLICAS, simulated.toNanos() / 1e9, real.toNanos() / 1e9, (double) real.toNanos() / simulated.toNanos());
  }
}
