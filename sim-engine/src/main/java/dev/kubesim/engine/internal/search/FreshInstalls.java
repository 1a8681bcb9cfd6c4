package dev.kubesim.engine.internal.search;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.compare.Install;
import dev.kubesim.engine.internal.compare.ResourceId;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.run.HostFactory;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.RunOptions;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/** Runs that install objects with no faults, to compare others with. Keeping them changes no verdict. */
public final class FreshInstalls implements Install.Runner {
  private static final int MOST_KEPT = 128;
  /** This sample goes on for long, so that what an operator does only after a while is known to vary. */
  private static final int LINGERING = 2;

  private record Key(Install install, int sample) {}

  private final Scenario scenario;
  private final HostFactory hosts;
  private final SequencedMap<Key, Optional<ClusterState>> kept = new LinkedHashMap<>();

  /** It serves every scenario that has this one's set-up and controllers. */
  public FreshInstalls(Scenario scenario, HostFactory hosts) {
    this.scenario = scenario;
    this.hosts = hosts;
  }

  @Override
  public Optional<ClusterState> stateOf(Install install, int sample) {
    Key key = new Key(install, sample);
    Optional<ClusterState> state =
        Objects.requireNonNullElseGet(kept.remove(key), () -> stateAfter(setupOf(install), stepsOf(install), sample));
    kept.put(key, state);
    if (kept.size() > MOST_KEPT) {
      kept.pollFirstEntry();
    }
    return state;
  }

  /** Only {@code settles} judges such a run, since it is made to be looked at. */
  public Optional<ClusterState> stateAfter(List<Manifest> setup, List<Step> steps, int sample) {
    Scenario bare = new Scenario(scenario.name(), scenario.origin(), setup, scenario.controllers(), steps,
        scenario.faults(), List.of(), List.of(), EnumSet.complementOf(EnumSet.of(BuiltinCheck.SETTLES)), List.of(),
        scenario.replicaCounts(), scenario.cluster(), scenario.limits(), scenario.fakes(), List.of(),
        scenario.services());
    List<PlannedStep> planned = IntStream.range(0, steps.size())
        .mapToObj(index -> new PlannedStep(index, List.of(), new Gap(Duration.ZERO, 0))).toList();
    Run run = Run.execute(bare, hosts, new Plan(Planner.seedOfRun(-1, sample), planned, List.of()),
        RunOptions.baseline(sample, false,
            sample == LINGERING ? RunOptions.Ending.LONG_WAIT : RunOptions.Ending.USUAL));
    return run.outcome() instanceof Outcome.Held ? Optional.of(run.comparisons().state()) : Optional.empty();
  }

  private List<Manifest> setupOf(Install install) {
    return scenario.setup().stream()
        .filter(manifest -> install.removed().stream().noneMatch(id -> isOf(manifest.object(), id))).toList();
  }

  private static boolean isOf(JsonObject manifest, ResourceId id) {
    String namespace = Metadata.namespace(manifest).isEmpty() ? "default" : Metadata.namespace(manifest);
    return manifest.text("kind").equals(id.type().kind()) && Metadata.name(manifest).equals(id.key().name())
        && (!id.type().namespaced() || namespace.equals(id.key().namespace()));
  }

  private List<Step> stepsOf(Install install) {
    Origin origin = scenario.origin();
    List<Step> steps = new ArrayList<>();
    for (JsonObject object : install.changed()) {
      steps.add(new Step.Replace(List.of(new Manifest(object, origin)), Optional.empty(), origin));
    }
    steps.add(new Step.Create(install.created().stream().map(object -> new Manifest(object, origin)).toList(),
        Optional.empty(), OptionalInt.empty(), origin));
    return steps;
  }
}
