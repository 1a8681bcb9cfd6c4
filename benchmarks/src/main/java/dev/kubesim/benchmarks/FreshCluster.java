package dev.kubesim.benchmarks;

import dev.kubesim.fabric8.TestCluster;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** What the JUnit extension costs each test, once the JVM is warm. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 5)
@Measurement(iterations = 5, time = 2)
public class FreshCluster {
  /** Starts a cluster with its controllers, makes a client, gets an answer, and closes both. */
  @Benchmark
  public String startAskAndClose() {
    try (TestCluster cluster = TestCluster.start()) {
      return cluster.newClient().namespaces().withName("default").require().getMetadata().getUid();
    }
  }
}
