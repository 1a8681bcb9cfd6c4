package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.compare.Discrepancy;
import dev.kubesim.engine.internal.compare.FreshComparison;
import dev.kubesim.engine.internal.compare.Look;
import dev.kubesim.engine.internal.compare.ResourceId;
import dev.kubesim.engine.internal.compare.Restarts;
import dev.kubesim.engine.internal.compare.Serving;
import dev.kubesim.engine.internal.compare.StateReader;
import dev.kubesim.engine.internal.compare.Suspects;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.OwnObjects;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps that judge a cluster at rest by comparing it: with a fresh install, or with itself after a restart. */
public final class ComparingSteps {
  private static final Duration LOOK_EVERY = Duration.ofMinutes(1);

  private final World world;
  private final Waiting waits;
  private final Suspects suspects;
  private final StateReader reader;
  private final boolean remembers;
  private final List<Look> looks = new ArrayList<>();
  /** The last state at rest after each number of steps that changed something. */
  private final NavigableMap<Integer, ClusterState> rests = new TreeMap<>();
  private int restEvents = -1;
  private @Nullable Discrepancy broken;

  public ComparingSteps(World world, Waiting waits, Suspects suspects) {
    this.world = world;
    this.waits = waits;
    this.suspects = suspects;
    this.reader = new StateReader(world.trace(), world.actors()::isUsers);
    this.remembers = world.scenario().steps().stream().anyMatch(Step.ExpectFresh.class::isInstance);
  }

  /** One for each such step that was taken. */
  public List<Look> looks() {
    return looks;
  }

  /** What ended the run, if one of these steps did. */
  public Optional<Discrepancy> broken() {
    return Optional.ofNullable(broken);
  }

  /** What the cluster holds now, or held when the run ended. */
  public ClusterState state() {
    if (restEvents != world.trace().entries().size()) {
      restEvents = world.trace().entries().size();
      rests.put(reader.changes(), reader.state(new OwnObjects(world)::contains));
    }
    return Objects.requireNonNull(rests.lastEntry()).getValue();
  }

  /** The cluster has settled, and a later step may want to know how. */
  void noteRest() {
    if (remembers) {
      state();
    }
  }

  void expectFresh(Session session, Step.ExpectFresh step) {
    if (world.scenario().steps().stream().anyMatch(Step.ReplaceController.class::isInstance)) {
      throw new Refusal(
          "\"expectFresh\" cannot go with \"replaceController\", since a fresh install runs the first code");
    }
    waits.settle();
    ResourceId target = idOf(session, step.target());
    FreshComparison comparison = suspects.comparisons().get(looks.size());
    if (comparison != null && isSuspect()) {
      insist(comparison::judge);
    }
    ClusterState actual = state();
    Optional<ClusterState> previous = Optional.ofNullable(rests.lowerEntry(reader.changes())).map(Map.Entry::getValue);
    note(new Look.Asked(reader.question(target, previous), actual));
  }

  void expectServed(Session session, Step.ExpectServed step) {
    waits.settle();
    ResourceId target = idOf(session, step.target());
    if (isSuspect()) {
      insist(state -> Serving.judge(target, state, step.mayBeInvalid()));
    }
    state().resource(target).ifPresent(_ -> world.notes().judged(Discrepancy.Rule.SERVED.label()));
    note(new Look.Judged(Serving.judge(target, state(), step.mayBeInvalid())));
  }

  /** A suspect waits first, since what time alone repairs needs no watch; and then restarts twice. */
  void restartAtRest(Runnable restart) {
    waits.settle();
    world.notes().judged(Discrepancy.Rule.RESTART.label());
    if (!isSuspect()) {
      ClusterState before = state();
      note(new Look.Judged(Restarts.suspects(before, restarted(restart))));
      return;
    }
    Duration half = world.scenario().limits().settle().dividedBy(2);
    ClusterState midway = after(half);
    ClusterState before = after(half);
    ClusterState restarted = restarted(restart);
    List<Discrepancy> found = Restarts.judge(midway, before, restarted, restarted(restart));
    Discrepancy.firstCertain(found).ifPresentOrElse(this::conclude,
        () -> found.forEach(it -> world.notes().advise(it.advice())));
    note(new Look.Judged(List.of()));
  }

  private boolean isSuspect() {
    return suspects.looks().contains(looks.size());
  }

  private void note(Look look) {
    if (!world.ending().isOver()) {
      looks.add(look);
    }
  }

  private ClusterState restarted(Runnable restart) {
    restart.run();
    return after(Duration.ZERO);
  }

  private ClusterState after(Duration time) {
    waits.sleep(time);
    waits.settle();
    return state();
  }

  /** Ends the run, unless the rule comes to hold within the time for settling. */
  private void insist(Function<ClusterState, List<Discrepancy>> rule) {
    long limitNanos = world.nanos() + world.scenario().limits().settle().toNanos();
    Optional<Discrepancy> found = Discrepancy.firstCertain(rule.apply(state()));
    while (found.isPresent() && world.nanos() < limitNanos && !world.ending().isOver()) {
      found = Discrepancy.firstCertain(rule.apply(after(LOOK_EVERY)));
    }
    found.ifPresent(this::conclude);
  }

  private void conclude(Discrepancy found) {
    if (!world.ending().isOver()) {
      broken = found;
      String field = found.path().isEmpty() || found.path().equals(".pods") ? Compared.ANY_FIELD : found.family();
      world.ending().conclude(new Outcome.Broken(found.rule().label(), found.expected(), found.found(), "", true,
          Witness.missing(List.of(Compared.object(found.type(), found.object(), field))),
          Optional.of(new Failure.Hint(found.rule().cause(), found.rule().usualFix()))));
    }
  }

  private static ResourceId idOf(Session session, Target target) {
    Target.Named named = (Target.Named) target;
    Address address = Address.of(session.type(named.resource()), named.namespace(), named.name());
    return new ResourceId(address.type(), address.key());
  }
}
