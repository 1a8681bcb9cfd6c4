package dev.kubesim.benchmarks;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.internal.entry.Simulator;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.jmh.PerReconcile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A scenario that makes some objects and then edits them all, again and again, with the plan of each run. */
final class Workload {
  private static final String SDK = """
      setup: [%1$s/manifests/greeting-crd.yaml]
      controllers: [{main: dev.kubesim.samples.timed.Echo, args: [%2$d],
        classpath: [%1$s/target/classes, %1$s/target/lib/josdk-5.2.3/*, %1$s/target/lib/common/*]}]
      """;
  private static final String GREETING = "apiVersion: example.com/v1, kind: Greeting, spec: {who: a}";
  private static final String REPLICA_SET = """
      apiVersion: apps/v1, kind: ReplicaSet, spec: {replicas: 0, selector: {matchLabels: {a: b}}, \
      template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: b}]}}}""";

  private final Scenario scenario;
  private final Simulator simulator;
  private final List<Fault> delays;
  private long runs;

  /** How much there is to do. {@code writing} edits are of the spec, which the controller answers in the status. */
  record Size(int objects, int rounds, boolean writing, Duration watchDelay) {}

  static Workload ofOperator(Size size, int workers) throws IOException {
    return new Workload(SDK.formatted(Path.of("../scenarios").toRealPath(), workers), GREETING, "greeting", "who: n",
        size);
  }

  static Workload ofBuiltin(Size size, String checks) throws IOException {
    return new Workload("controllers: [{builtin: replicaset}]\n" + checks, REPLICA_SET, "replicaset",
        "minReadySeconds: ", size);
  }

  private Workload(String controllers, String object, String kind, String field, Size size) throws IOException {
    StringBuilder spec = new StringBuilder(controllers + "cluster: {controllers: false}\nfaults: []\nsteps:\n"
        + "- create: {manifests: {metadata: {name: a, labels: {a: b}}, " + object + "}, copies: " + size.objects()
        + "}\n");
    for (int round = 1; round <= size.rounds(); round++) {
      spec.append("- settle: {}\n- patch: {target: %s, selector: a=b, merge: %s}\n".formatted(kind,
          size.writing() ? "{spec: {" + field + round + "}}" : "{metadata: {labels: {round: r" + round + "}}}"));
    }
    Path file = Files.createTempFile("workload", ".yaml");
    try {
      scenario = ScenarioFiles.read(Files.writeString(file,
          "apiVersion: kubesim.dev/v1\nkind: Scenario\nmetadata: {name: workload}\nspec:\n"
              + spec.toString().indent(2)));
    } finally {
      Files.delete(file);
    }
    simulator = new Simulator(scenario, List.of());
    delays =
        IntStream.rangeClosed(1, scenario.steps().size()).filter(step -> step % 2 == 1 && !size.watchDelay().isZero())
            .<Fault>mapToObj(step -> new Fault.WatchDelay(new Fault.Trigger(step, 1, Duration.ZERO), size.watchDelay()))
            .toList();
  }

  RunResult run() {
    return PerReconcile.count(simulator.run(Plans.draw(scenario, Planner.seedOfRun(0, runs++)).withFaults(delays)));
  }
}
