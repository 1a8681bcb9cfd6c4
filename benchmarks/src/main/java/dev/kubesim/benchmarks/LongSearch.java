package dev.kubesim.benchmarks;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** One search of the Pod-counting sample. After each tenth of it, prints the speed and what is live in each JVM. */
public final class LongSearch {
  private static final int PARTS = 10;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int BAD_INPUT = 2;

  private LongSearch() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (!String.join(" ", args).matches("[1-9]\\d{0,8} [1-9]\\d?")) {
      System.err.println("error: usage: benchmarks/run long RUNS JOBS");
      System.exit(BAD_INPUT);
    }
    int runs = Integer.parseInt(args[0]);
    Scenario scenario = ScenarioFiles.read(Path.of("scenarios", "pod-counting.yaml"));
    try (Search search = new Search(Search.Options.of(runs).withJobs(Integer.parseInt(args[1])))) {
      CompletableFuture<ScenarioResult> result = CompletableFuture.supplyAsync(() -> search.run(scenario));
      for (long part = 1; part <= PARTS && !result.isDone(); part++) {
        long start = System.nanoTime();
        long before = search.runsMade();
        while (search.runsMade() < runs * part / PARTS && !result.isDone()) {
          Thread.sleep(POLL);
        }
        long made = search.runsMade();
        System.out.printf(Locale.ROOT, "%,9d runs %6.1f a second   live MB, the search's first: %s%n", made,
            1e9 * (double) (made - before) / (double) (System.nanoTime() - start), liveMegabytes());
      }
      System.out.printf(Locale.ROOT, "%s after %,d runs in %d s%n", result.join().verdict(), result.join().runs(),
          result.join().wallTime().toSeconds());
    }
  }

  /** A histogram follows a full collection, and ends with "Total", the objects and their bytes. */
  private static List<Long> liveMegabytes() throws IOException, InterruptedException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    // Not by a histogram: this JVM would stand still, waiting for itself to read it.
    System.gc();
    List<Long> sizes = new ArrayList<>();
    sizes.add(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
    for (ProcessHandle jvm : ProcessHandle.current().children().toList()) {
      Process histogram = new ProcessBuilder(jcmd, Long.toString(jvm.pid()), "GC.class_histogram").start();
      String total = histogram.inputReader().readAllLines().getLast();
      histogram.waitFor();
      sizes.add(Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) >> 20);
    }
    return sizes;
  }
}
