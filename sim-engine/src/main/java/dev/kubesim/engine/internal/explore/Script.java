package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.engine.internal.compare.ResourceId;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Limits;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the steps of one trial. Each method adds to the latest variation, and {@link #vary} begins the next. */
final class Script {
  /** Far more writes in a row than an operator needs, and few enough that a hot loop costs little. */
  private static final int HOT_LOOP = 250;
  private static final Gap NO_GAP = new Gap(Duration.ZERO, 0);

  private final Start start;
  private final Origin origin;
  private final List<Variation> variations = new ArrayList<>();
  private final List<String> fields = new ArrayList<>();
  private final Set<ResourceId> inputsMade = new HashSet<>();
  private boolean endsDeleted;

  Script(Start start) {
    this.start = start;
    this.origin = start.scenario().origin();
    then();
  }

  Script vary(Variation.Kind kind) {
    variations.add(new Variation(Optional.of(kind), new ArrayList<>(), true));
    return this;
  }

  /** Begins a variation that later steps count on. */
  Script given(Variation.Kind kind) {
    variations.add(new Variation(Optional.of(kind), new ArrayList<>(), false));
    return this;
  }

  /** Begins steps that belong to no variation. */
  Script then() {
    variations.add(new Variation(Optional.empty(), new ArrayList<>(), false));
    return this;
  }

  Script add(Function<Origin, Step> step) {
    variations.getLast().steps().add(step.apply(origin));
    return this;
  }

  List<Variation.Kind> kinds() {
    return variations.stream().flatMap(it -> it.kind().stream()).toList();
  }

  /** The index of the next step. */
  int size() {
    return variations.stream().mapToInt(it -> it.steps().size()).sum();
  }

  Script install() {
    return install(UnaryOperator.identity());
  }

  /** Installs the scenario's objects, with {@code other} in place of one. */
  Script install(Resource usual, Resource other) {
    return install(it -> it.equals(usual) ? other : it);
  }

  Script install(UnaryOperator<Resource> change) {
    start.scenario().steps().stream().filter(Step.AddNode.class::isInstance).forEach(step -> add(_ -> step));
    return create(start.made().stream().map(change).toList()).settle();
  }

  Script create(Resource resource) {
    return create(List.of(resource));
  }

  Script create(List<Resource> resources) {
    List<Manifest> manifests = resources.stream().map(it -> new Manifest(it.object(), origin)).toList();
    return manifests.isEmpty()
        ? this
        : add(at -> new Step.Create(manifests, Optional.empty(), OptionalInt.empty(), at));
  }

  Script settle() {
    return add(Step.Settle::new);
  }

  /** Begins a variation with an edit, after which the caller settles or not. */
  Script edit(Resource resource, SpecEdit edit) {
    vary(edit.kind());
    fields.add(resource.type().kind() + "." + edit.field());
    return makeInput(edit).respec(resource, edit.from(), edit.to());
  }

  /** Makes the object that an edit names: a copy of the one that it named before, with other data. */
  Script makeInput(SpecEdit edit) {
    edit.input().ifPresent(object -> {
      Resource input = start.resourceFor(object);
      if (inputsMade.add(input.id())) {
        create(input).settle().alter(input).settle();
      }
    });
    return this;
  }

  Script respec(Resource resource, JsonObject from, JsonObject to) {
    return patch(resource, JsonObject.EMPTY.with("spec", MergePatches.between(from, to)));
  }

  Script patch(Resource resource, JsonObject patch) {
    return add(at -> new Step.Patch(resource.target(), new PatchBody.Merge(patch), Optional.empty(), at));
  }

  Script alter(Resource resource) {
    return add(at -> new Step.Alter(resource.target(), at));
  }

  Script delete(Resource resource) {
    return add(at -> new Step.Delete(resource.target(), at));
  }

  Script deleteWithoutWaiting(Resource resource) {
    return add(at -> new Step.Delete(resource.target(), Step.Cascade.BACKGROUND, OptionalInt.empty(), false, true, at));
  }

  /** Deletes every resource, the last first, since one may rightly wait for those that refer to it. */
  Script deleteAll(UnaryOperator<Resource> change, Step.Cascade cascade) {
    for (Resource resource : start.resources().reversed()) {
      Target target = change.apply(resource).target();
      add(at -> new Step.Delete(target, cascade, OptionalInt.empty(), true, false, at)).settle();
    }
    return endingDeleted();
  }

  Script deleteAll() {
    return deleteAll(UnaryOperator.identity(), Step.Cascade.BACKGROUND);
  }

  /** Says that no resource is left at the end, so that none is excused from going. */
  Script endingDeleted() {
    endsDeleted = true;
    return this;
  }

  Script served(Resource resource, Candidate.Sense sense) {
    return add(at -> new Step.ExpectServed(resource.target(), sense != Candidate.Sense.MEANINGFUL, at));
  }

  Script served(Resource resource) {
    return served(resource, Candidate.Sense.MEANINGFUL);
  }

  Script fresh(Resource resource) {
    return add(at -> new Step.ExpectFresh(resource.target(), at));
  }

  /** Settles, and asks that a resource be as a fresh install leaves it, and be served. */
  Script judge(Resource resource, Candidate.Sense sense) {
    return settle().fresh(resource).served(resource, sense);
  }

  Script judge(Resource resource) {
    return judge(resource, Candidate.Sense.MEANINGFUL);
  }

  Script restartAtRest() {
    return vary(Variation.Kind.RESTART_AT_REST).add(Step.RestartAtRest::new);
  }

  /** With no faults. */
  Trial trial(long seed) {
    return trial(seed, false);
  }

  /** With {@code compared}, a run that has faults is also judged by the same steps with none. */
  Trial trial(long seed, boolean compared) {
    Scenario own = start.scenario();
    List<Step> steps = variations.stream().flatMap(it -> it.steps().stream()).toList();
    Set<BuiltinCheck> ignored = EnumSet.noneOf(BuiltinCheck.class);
    ignored.addAll(own.ignored());
    if (!compared) {
      ignored.addAll(List.of(BuiltinCheck.END_STATE, BuiltinCheck.LEAKED_CHILDREN, BuiltinCheck.DUPLICATE_CHILDREN));
    }
    // A varied resource may fail, so long as it says why. That is for expectServed to judge.
    List<String> mayFail = Stream.concat(own.expectFailing().stream(),
        endsDeleted ? Stream.empty() : start.made().stream().filter(this::mayFail).map(Resource::kind)).distinct()
        .toList();
    Limits limits =
        own.limits().chain() == Limits.DEFAULT.chain() ? new Limits(own.limits().settle(), HOT_LOOP) : own.limits();
    Scenario scenario = new Scenario(own.name(), origin, start.setup(), own.controllers(), steps, faults(), List.of(),
        List.of(), Collections.unmodifiableSet(ignored), mayFail, own.replicaCounts(), own.cluster(), limits,
        own.fakes(), List.of(), own.services());
    List<PlannedStep> planned =
        IntStream.range(0, steps.size()).mapToObj(index -> new PlannedStep(index, List.of(), NO_GAP)).toList();
    return new Trial(scenario, new Plan(seed, planned, List.of()), List.copyOf(variations), List.copyOf(fields));
  }

  private boolean mayFail(Resource resource) {
    return start.isCustom(resource) || start.resources().contains(resource);
  }

  /** A scenario that names its faults has said what its operator is meant to survive. */
  private Faults faults() {
    Faults own = start.scenario().faults();
    return own.named() && !own.kinds().equals(Faults.DEFAULT_MIX.kinds())
        ? own
        : new Faults(Stream.concat(own.kinds().stream(), Stream.of(FaultKind.SERVER_ERROR)).toList(), true);
  }
}
