package dev.kubesim.engine.internal.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether a resource's children are those of a fresh install.
 *
 * @param now what is asked for now, with no other resource of its kind
 * @param earlier other things that were asked for, the first of the run first
 * @param borrowed the resource with the spec of another of its kind
 * @param editedFields the paths of the spec that steps have changed, with their descriptions in the CRD
 * @param touched the objects that a step has changed or deleted, and that no step made
 * @param wentBack whether it is what was asked for at first, and something else was in between
 * @param lost the scenario's objects that something other than a step has deleted
 * @param previous the state at rest before the latest step, if one was looked at
 */
public record FreshQuestion(ResourceId target, Install now, List<Install> earlier, List<Install> borrowed,
    Map<String, String> editedFields,
    Set<ResourceId> touched, boolean hadSiblings, boolean wentBack, List<Loss> lost, Optional<ClusterState> previous) {
  private static final int SAMPLES = 3;

  /**
   * Makes the fresh installs that {@code actual} has to be compared with, and no more. Empty if one does not hold.
   */
  public Optional<FreshComparison> prepare(ClusterState actual, Install.Runner runner) {
    List<ClusterState> fresh = new ArrayList<>(runner.stateOf(now, 0).stream().toList());
    if (fresh.isEmpty()) {
      return Optional.empty();
    }
    FreshComparison comparison = new FreshComparison(this, fresh, List.of(), OtherSpecs.NONE);
    if (!comparison.differs(actual)) {
      return Optional.of(comparison);
    }
    // Most runs of a search begin with the same install, so what varies in that one is known at no cost.
    List<ClusterState> usual =
        samples(Stream.concat(earlier.stream(), borrowed.stream()).findFirst().orElse(now), runner);
    comparison = new FreshComparison(this, fresh, usual, OtherSpecs.NONE);
    if (!comparison.differs(actual)) {
      return Optional.of(comparison);
    }
    OtherSpecs before = new OtherSpecs(states(earlier, runner), states(borrowed, runner));
    comparison = new FreshComparison(this, fresh, usual, before);
    if (Discrepancy.firstCertain(comparison.judge(actual)).isEmpty()) {
      return Optional.of(comparison);
    }
    List<ClusterState> all = samples(now, runner);
    return all.size() < SAMPLES ? Optional.empty() : Optional.of(new FreshComparison(this, all, usual, before));
  }

  private static List<ClusterState> states(List<Install> installs, Install.Runner runner) {
    return installs.stream().flatMap(it -> runner.stateOf(it, 0).stream()).toList();
  }

  private static List<ClusterState> samples(Install install, Install.Runner runner) {
    return IntStream.range(0, SAMPLES).boxed().flatMap(sample -> runner.stateOf(install, sample).stream()).toList();
  }
}
