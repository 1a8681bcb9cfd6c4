package dev.kubesim.benchmarks;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.internal.entry.Simulator;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.jmh.PerReconcile;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.stream.DoubleStream;

/** Times one operator through the same steps on kubesim, on fabric8's CRUD mock and on a real API server. */
public final class Comparison {
  private static final Duration WARM_UP = Duration.ofSeconds(Long.getLong("warmUp", 90));
  private static final Duration MEASURED = Duration.ofSeconds(Long.getLong("measured", 15));
  private static final String CRD = "../scenarios/manifests/webapp-crd.yaml";
  private static final String NAMESPACE = "kubesim-comparison";
  private static final int BAD_INPUT = 2;

  private Comparison() {}

  public static void main(String[] args) throws Exception {
    try {
      boolean withControllers = args.length == 3 && args[2].equals("--controllers");
      if ((args.length != 2 && !withControllers) || !args[0].equals("--kubeconfig")) {
        throw new IOException("usage: benchmarks/run compare --kubeconfig FILE [--controllers]");
      }
      Config config = Config.fromKubeconfig(Files.readString(Path.of(args[1])));
      KubectlProxy.requireLoopback(config.getMasterUrl());
      if (withControllers) {
        compareWithControllers(config, Path.of(args[1]));
      } else {
        compare(config);
      }
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(BAD_INPUT);
    }
    System.exit(0);
  }

  private static void compare(Config real) throws Exception {
    Map<String, Spread> rates = new LinkedHashMap<>();
    Supplier<RunResult> plain = simulated("comparison", List.of());
    rates.put("kubesim", rate(WARM_UP, () -> time(plain)));
    rates.put("fabric8's CRUD mock", onMock());
    rates.put("kube-apiserver and etcd", onRealServer(real));
    print(rates);
    System.out.println("The chart is "
        + Files.writeString(Path.of("../docs/comparison.svg").toAbsolutePath().normalize(), BarChart.of(rates)));

    Supplier<RunResult> failover = simulated("comparison-failover",
        List.of(new Fault.Failover(new Fault.Trigger(3, 0, Duration.ofMillis(1)), Fault.Moment.AFTER_REPLY, false,
            false, Duration.ofSeconds(1))));
    Spread speed = rate(MEASURED.multipliedBy(2), () -> perVirtualSecond(failover));
    System.out.printf(Locale.ROOT, "With a failover: %.0f virtual seconds a second (%.0f to %.0f)%n", speed.median(),
        speed.low(), speed.high());
    System.out.printf(Locale.ROOT, "kubesim's share of CPU: %.0f%%, and %.0f%% with a failover%n", share(plain),
        share(failover));
  }

  private static void compareWithControllers(Config real, Path kubeconfig) throws Exception {
    Map<String, Spread> rates = new LinkedHashMap<>();
    Supplier<RunResult> whole = simulated("comparison-cluster", List.of());
    rates.put("kubesim", rate(WARM_UP, () -> time(whole)));
    try (KubectlProxy proxy = new KubectlProxy(kubeconfig)) {
      rates.put("a real control plane", RealNodes.during(proxy, NAMESPACE, () -> onRealServer(real)));
    }
    print(rates);
  }

  private static void print(Map<String, Spread> rates) {
    double ours = rates.values().iterator().next().median();
    rates.forEach((name, rate) -> System.out.printf(Locale.ROOT,
        "%-24s %6.1f runs a second (%.1f to %.1f)   kubesim's ratio %5.1f%n",
        name, rate.median(), rate.low(), rate.high(), ours / rate.median()));
  }

  private static Duration perVirtualSecond(Supplier<RunResult> run) {
    long start = System.nanoTime();
    RunResult result = run.get();
    if (!result.coverage().fired().contains(FaultKind.FAILOVER)) {
      throw new IllegalStateException("a run had no failover");
    }
    return Duration.ofNanos(System.nanoTime() - start).dividedBy(result.coverage().health().virtualTime().toSeconds());
  }

  private static double share(Supplier<RunResult> run) throws IOException {
    return 100 * CpuShare.ofKubesim(() -> {
      for (long start = System.nanoTime(); System.nanoTime() - start < MEASURED.toNanos() / 2;) {
        time(run);
      }
    });
  }

  private static Supplier<RunResult> simulated(String name, List<Fault> faults) {
    Scenario scenario = ScenarioFiles.read(Path.of("scenarios", name + ".yaml"));
    Simulator simulator = new Simulator(scenario, List.of());
    AtomicLong runs = new AtomicLong();
    return () -> PerReconcile
        .count(simulator.run(Plans.draw(scenario, Planner.seedOfRun(0, runs.getAndIncrement())).withFaults(faults)));
  }

  private static Spread onMock() throws Exception {
    // It would otherwise spend time on logging each request.
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(Level.OFF);
    KubernetesMockServer mock = new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(),
        new KubernetesCrudDispatcher(), false);
    mock.init(InetAddress.getLoopbackAddress(), 0);
    try (KubernetesClient client = mock.createClient(); Peer peer = new Peer(client)) {
      return rate(WARM_UP, peer::run);
    } finally {
      mock.destroy();
    }
  }

  /** The operator watches every namespace, so the server must hold no Pods and no WebApps of its own. */
  private static Spread onRealServer(Config config) throws Exception {
    config.setNamespace(NAMESPACE);
    try (KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build();
        InputStream crd = Files.newInputStream(Path.of(CRD))) {
      client.load(crd).serverSideApply();
      client.resource(new NamespaceBuilder().withNewMetadata().withName(config.getNamespace()).endMetadata().build())
          .serverSideApply();
      client.resource(new ServiceAccountBuilder().withNewMetadata().withName("default").endMetadata().build())
          .serverSideApply();
      client.apiextensions().v1().customResourceDefinitions().withName("webapps.example.com").waitUntilCondition(
          it -> it.getStatus().getConditions().stream()
              .anyMatch(condition -> condition.getType().equals("Established")),
          30, TimeUnit.SECONDS);
      try (Peer peer = new Peer(client)) {
        return rate(WARM_UP.dividedBy(3), peer::run);
      }
    }
  }

  private static Duration time(Supplier<RunResult> run) {
    long start = System.nanoTime();
    var _ = run.get();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** How many times a second, going by the time that each call gives. */
  private static Spread rate(Duration warmUp, Callable<Duration> run) throws Exception {
    DoubleStream.Builder rates = DoubleStream.builder();
    for (long start = System.nanoTime(); System.nanoTime() - start < warmUp.toNanos();) {
      var _ = run.call();
    }
    for (long start = System.nanoTime(); System.nanoTime() - start < MEASURED.toNanos();) {
      rates.add(1e9 / (double) run.call().toNanos());
    }
    return Spread.of(rates.build());
  }
}
