package dev.kubesim.engine.scenario;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.ScenarioParts;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One thing to test. It is self-contained: manifests that a file names by path are held here by value.
 *
 * @param setup applied before any controller starts
 * @param always judged after every write
 * @param eventually judged once faults have healed and the cluster has settled
 * @param ignored built-in checks that are turned off
 * @param expectFailing objects whose reconciles may fail for good, each as {@code KIND} or {@code KIND/NAME}
 */
public record Scenario(String name, Origin origin, List<Manifest> setup, List<Controller> controllers, List<Step> steps,
    Faults faults, List<Check> always, List<Check> eventually, Set<BuiltinCheck> ignored, List<String> expectFailing,
    List<ReplicaCount> replicaCounts, Cluster cluster, Limits limits, List<Fake> fakes, List<Budget> budgets,
    List<HttpService> services) {
  /** A copy that allows these faults in place of its own. */
  public Scenario withFaults(Faults others) {
    return new Scenario(name, origin, setup, controllers, steps, others, always, eventually, ignored, expectFailing,
        replicaCounts,
        cluster, limits, fakes, budgets, services);
  }

  /** A copy that takes these steps in place of its own. */
  public Scenario withSteps(List<Step> others) {
    return new Scenario(name, origin, setup, controllers, others, faults, always, eventually, ignored, expectFailing,
        replicaCounts, cluster, limits, fakes, budgets, services);
  }

  /** Only its set-up, beside one of kubesim's own controllers: what can be tried without any of the user's classes. */
  public Scenario setupAlone() {
    List<Controller> standIn =
        ScenarioParts.controllers(JsonArray.of(JsonObject.EMPTY.with("builtin", "replicaset")), origin);
    return new Scenario(name, origin, setup, standIn, List.of(), faults, List.of(), List.of(), ignored, List.of(),
        List.of(),
        cluster,
        limits, List.of(), List.of(), List.of());
  }

  /** Its own checks, those of its steps included. */
  public Stream<Check> checks() {
    return Stream.concat(Stream.concat(always.stream(), eventually.stream()),
        steps.stream().flatMap(step -> step instanceof Step.Expect it ? Stream.of(it.check()) : Stream.empty()));
  }
}
