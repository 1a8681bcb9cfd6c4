package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.process.JavaChecks;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.Check;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The scenario's own {@code always} and {@code eventually} checks. */
public final class ScenarioChecks implements Consumer<Trace.Entry> {
  private final World world;
  private final JavaChecks javaChecks;
  private final List<Evaluator> always;
  private final List<Evaluator> eventually;
  private final List<Evaluator> expected = new ArrayList<>();
  private final Set<String> off = new HashSet<>();
  private final Set<Evaluator> judged = new HashSet<>();
  /** A step may replace a CRD, so a field need only be known at some time. */
  private final Set<Evaluator> withKnownFields = new HashSet<>();
  private boolean settingUp = true;
  private boolean judgingEventually;
  private boolean eventuallyHolds;
  private long holdsSinceNanos;

  /** A check that {@code steps} first turn on is off until then. */
  public ScenarioChecks(World world, List<Step> steps, JavaChecks javaChecks) {
    this.world = world;
    this.javaChecks = javaChecks;
    for (Step step : steps.reversed()) {
      if (step instanceof Step.Enable enable) {
        off.add(enable.check());
      } else if (step instanceof Step.Disable disable) {
        off.remove(disable.check());
      }
    }
    always = all("always", world.scenario().always());
    eventually = all("eventually", world.scenario().eventually());
  }

  private List<Evaluator> all(String section, List<Check> checks) {
    return IntStream.range(0, checks.size()).mapToObj(i -> of(checks.get(i), Evaluator.nameOf(section, checks, i)))
        .toList();
  }

  /** The check of an {@code expect} step, which its caller judges. */
  public Evaluator expect(Check check, String name) {
    Evaluator condition = of(check, name);
    expected.add(condition);
    judged.add(condition);
    return condition;
  }

  private Evaluator of(Check check, String name) {
    return switch (check) {
      case Check.OfKind ofKind -> new ObjectEvaluator(world, ofKind, name);
      case Check.Cel cel -> new CelEvaluator(world, cel, name);
      case Check.Java java ->
        new JavaEvaluator(java, name, javaChecks, () -> new ClusterReader(world, javaChecks));
    };
  }

  /** Whether an {@code eventually} check asks for this object to be there. */
  boolean expects(ResourceType type, JsonObject object) {
    return IntStream.range(0, eventually.size())
        .filter(i -> world.scenario().eventually().get(i) instanceof Check.Matches)
        .mapToObj(i -> eventually.get(i).focus()).flatMap(Optional::stream)
        .anyMatch(focus -> focus.type().sameResource(type) && focus.selects().test(object));
  }

  /** Whether an {@code eventually} check, or one of a step, reads this object's status. One in Java is taken to. */
  boolean readsStatusOf(ResourceType type, JsonObject object) {
    return Stream.concat(eventually.stream(), expected.stream()).anyMatch(condition -> switch (condition) {
      case ObjectEvaluator one -> one.readsStatusOf(type, object);
      case CelEvaluator rule -> rule.readsStatusOf(type);
      case JavaEvaluator _ -> true;
    });
  }

  /** Set-up is over: from the next write on, {@code always} applies. */
  public void begin() {
    settingUp = false;
    always.forEach(Evaluator::noteSubject);
    always.stream().filter(condition -> condition.unknownKind().isEmpty() && condition.unknownField().isEmpty())
        .forEach(withKnownFields::add);
  }

  /** Turns an {@code always} check on, which judges it at once, or off. */
  public void turn(String name, boolean on) {
    world.trace().add(new Event.Stepped("turns the check \"" + name + "\" " + (on ? "on" : "off"), List.of()));
    if (!on) {
      off.add(name);
      return;
    }
    off.remove(name);
    always.stream().filter(condition -> condition.name().equals(name) && condition.noteSubject())
        .forEach(condition -> judgeAsItStands(condition, " at " + Phrases.seconds(world.nanos())));
  }

  private void judgeAsItStands(Evaluator condition, String when) {
    if (isBlind(condition)) {
      return;
    }
    judged.add(condition);
    condition.problem().ifPresent(problem -> broken(condition, problem + when, Optional.empty()));
  }

  /** Faults have healed: from now on, it counts how long {@code eventually} has held. */
  public void beginEventually() {
    judgingEventually = true;
    eventuallyHolds = false;
    updateEventually();
  }

  @Override
  public void accept(Trace.Entry entry) {
    Event event = entry.event();
    boolean converted =
        event instanceof Event.Reviewed review && review.call().purpose() == WebhookCall.Purpose.CACHING;
    if (settingUp || (event.revisions().isEmpty() && !(event instanceof Event.Called) && !converted)) {
      return;
    }
    for (Evaluator condition : always) {
      if ((converted || condition.isAffectedBy(event)) && condition.noteSubject() && !off.contains(condition.name())
          && !isBlind(condition)) {
        judged.add(condition);
        condition.problem().ifPresent(problem -> broken(condition,
            problem + " " + Phrases.at(entry.nanos(), world.server().resourceVersion()), Optional.of(event)));
      }
    }
    if (judgingEventually && (converted || eventually.stream().anyMatch(condition -> condition.isAffectedBy(event)))) {
      updateEventually();
    }
  }

  /** Whether it reads an object in a version that a conversion webhook has yet to give. */
  public boolean isBlind(Evaluator condition) {
    return !(condition instanceof ObjectEvaluator objects && objects.readsOnlyMetadata())
        && world.server().awaitsConversion(condition::problem);
  }

  /** Ends the run if the check cannot see, since it has then neither held nor been broken. */
  public void requireSight(Evaluator condition) {
    if (isBlind(condition)) {
      world.ending().conclude(new Outcome.Unknown("the check \"" + condition.name() + "\" at " + condition.origin()
          + " reads a version that no conversion webhook has given", Symptoms.lastFailedConversion(world)));
    }
  }

  private void updateEventually() {
    if (eventually.stream().anyMatch(this::isBlind)) {
      return;
    }
    boolean holds = eventually.stream().allMatch(condition -> condition.problem().isEmpty());
    if (holds && !eventuallyHolds) {
      holdsSinceNanos = world.nanos();
    }
    eventuallyHolds = holds;
  }

  /** Since when every {@code eventually} check has held without a break, or {@code Long.MAX_VALUE}. */
  public long holdingSinceNanos() {
    return eventuallyHolds ? holdsSinceNanos : Long.MAX_VALUE;
  }

  /** At the end of a run: a kind that never came to exist was misspelt, and must not pass for "none found". */
  public void requireKnownKinds() {
    always.forEach(this::requireKnownKind);
    eventually.forEach(this::requireKnownKind);
    Stream.concat(always.stream(), eventually.stream()).filter(condition -> condition.unknownKind().isEmpty())
        .forEach(this::requireSight);
    world.scenario().replicaCounts().stream().filter(count -> world.server().findType(count.kind()).isEmpty())
        .findFirst().ifPresent(count -> world.ending().conclude(new Outcome.Refused(count.origin(),
            "this replica count is about \"" + count.kind() + "\", but the cluster has no such kind")));
  }

  public void requireKnownKind(Evaluator condition) {
    condition.unknownKind().ifPresent(kind -> world.ending().conclude(new Outcome.Refused(condition.origin(),
        "this check is about \"" + kind + "\", but the cluster has no such kind")));
    requireKnownFields(condition);
  }

  private void requireKnownFields(Evaluator condition) {
    if (withKnownFields.add(condition)) {
      condition.unknownField()
          .ifPresent(problem -> world.ending().conclude(new Outcome.Refused(condition.origin(), problem)));
    }
  }

  /** At the end of a run: judges the {@code always} checks whose objects have stayed as set-up left them. */
  public void finishAlways() {
    for (Evaluator condition : always) {
      if (!judged.contains(condition) && condition.noteSubject() && !off.contains(condition.name())) {
        judgeAsItStands(condition, ", throughout");
      }
    }
  }

  /** At the end of a run in which none broke: notes which checks could have. */
  public void noteJudged() {
    for (Evaluator condition : Stream.of(always, eventually, expected).flatMap(List::stream).toList()) {
      String check = "the check \"" + condition.name() + "\" at " + condition.origin();
      Miss miss = condition.emptiness().map(empty -> empty.isFair()
          ? Miss.warning(check + " held only because " + empty.reason())
          : new Miss(Miss.Weight.CHECK_IS_EMPTY, check + " never had an object to judge: " + empty.reason(), ""))
          .orElse(Miss.NONE);
      world.notes().note(check, miss);
      if (judged.contains(condition) && miss.weight() != Miss.Weight.CHECK_IS_EMPTY) {
        world.notes().judged(condition.name());
      }
    }
  }

  /** Breaks the first {@code eventually} check that does not hold now. */
  public void judgeEventually() {
    for (Evaluator condition : eventually) {
      condition.noteSubject();
      judged.add(condition);
      condition.problem().ifPresent(problem -> broken(condition,
          problem + ", still, at " + Phrases.seconds(world.nanos()), Optional.empty()));
    }
  }

  /** Breaks a step's check; {@code when} goes after what it expects. */
  public void breaks(Evaluator condition, String when, String found) {
    broken(condition, condition.expected() + when, found, Optional.empty());
  }

  private void broken(Evaluator condition, String found, Optional<Event> write) {
    broken(condition, condition.expected(), found, write);
  }

  private void broken(Evaluator condition, String expected, String found, Optional<Event> write) {
    requireKnownFields(condition);
    if (condition.threw()) {
      world.ending().conclude(new Outcome.Unknown(
          "the check \"" + condition.name() + "\" at " + condition.origin() + " could not be judged: " + found, ""));
    }
    Optional<Work> work =
        write.flatMap(event -> event instanceof Event.Served served ? Optional.of(served.work()) : Optional.empty());
    world.ending().conclude(new Outcome.Broken(condition.name(), expected, found,
        condition.emptiness().map(Emptiness::reason).orElse(""), write.isEmpty(), condition.focus()
            .map(
                focus -> new Outcome.Focus(focus.type(), focus.selects(), work.flatMap(it -> it.readOf(focus.type())))),
        Optional.empty()));
  }
}
