package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.ReplicaCount;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All the checks that a scenario gives itself. As a checker, it makes sure that they name what the cluster has. */
public final class ScenarioChecks implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final Supplier<JavaChecks> javaChecks;
  private final List<UserCheck> always;
  private final List<UserCheck> eventually;
  private final List<UserCheck> expected = new ArrayList<>();
  private final AlwaysChecks alwaysChecker;
  private final EventuallyChecks eventuallyChecker;

  /** {@code steps} are those that the run will take. */
  public ScenarioChecks(WorldView world, Notes notes, List<Step> steps, Supplier<JavaChecks> javaChecks) {
    this.world = world;
    this.notes = notes;
    this.javaChecks = javaChecks;
    always = all("always", world.scenario().always());
    eventually = all("eventually", world.scenario().eventually());
    alwaysChecker = new AlwaysChecks(world, notes, always, steps);
    eventuallyChecker = new EventuallyChecks(world, notes, eventually);
  }

  private List<UserCheck> all(String section, List<Check> checks) {
    return IntStream.range(0, checks.size()).mapToObj(i -> of(checks.get(i), Evaluator.nameOf(section, checks, i)))
        .toList();
  }

  private UserCheck of(Check check, String name) {
    return new UserCheck(world, switch (check) {
      case Check.OfKind ofKind -> new ObjectEvaluator(world, ofKind, name);
      case Check.Cel cel -> new CelEvaluator(world, cel, name);
      case Check.Java java ->
        new JavaEvaluator(java, name, javaChecks.get(), () -> new ClusterReader(world, javaChecks.get()));
    });
  }

  public AlwaysChecks always() {
    return alwaysChecker;
  }

  Checker eventually() {
    return eventuallyChecker;
  }

  /** The check of an {@code expect} step, which that step waits for and judges. */
  public UserCheck expect(Check check, String name) {
    expected.add(of(check, name));
    return expected.getLast();
  }

  /** Whether an {@code eventually} check would fail once this object, and others that are being deleted, had gone. */
  boolean needsToLinger(ResourceType type, JsonObject object) {
    return eventually.stream()
        .anyMatch(check -> check.evaluator() instanceof ObjectEvaluator one && one.needsToLinger(type, object));
  }

  /** Whether an {@code eventually} check, or one of a step, reads this object's status. One in Java is taken to. */
  boolean readsStatusOf(ResourceType type, JsonObject object) {
    return Stream.concat(eventually.stream(), expected.stream()).anyMatch(check -> switch (check.evaluator()) {
      case ObjectEvaluator one -> one.readsStatusOf(type, object);
      case CelEvaluator rule -> rule.readsStatusOf(type);
      case JavaEvaluator _ -> true;
    });
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement whenSettled() {
    return requireKnownNames();
  }

  @Override
  public Judgement atLimit() {
    return requireKnownNames();
  }

  /** By now a controller has had the time to install its CRDs. */
  private Judgement requireKnownNames() {
    List<UserCheck> all = Stream.concat(always.stream(), eventually.stream()).toList();
    return Judgement.first(all, UserCheck::requireKnownNames).or(() -> Judgement.first(all, UserCheck::requireSight))
        .or(() -> Judgement.first(world.scenario().replicaCounts(), this::requireKnownKind));
  }

  private Judgement requireKnownKind(ReplicaCount count) {
    if (world.server().findType(count.kind()).isPresent()) {
      return Judgement.HOLDS;
    }
    return new Judgement.CannotJudge(new Outcome.Refused(count.origin(),
        "this replica count is about \"" + count.kind() + "\", but the cluster has no such kind"));
  }

  @Override
  public Judgement atEnd() {
    expected.forEach(check -> check.noteJudged(notes));
    return Judgement.HOLDS;
  }
}
