package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.admission.WebhookCall;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.network.FakeServices;
import dev.kubesim.engine.internal.process.Code;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.story.Transcript;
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
public final class Conditions implements Consumer<Trace.Entry> {
  private final World world;
  private final Code code;
  private final FakeServices fakes;
  private final List<Condition> always;
  private final List<Condition> eventually;
  private final List<Condition> expected = new ArrayList<>();
  private final Set<String> off = new HashSet<>();
  private final Set<Condition> judged = new HashSet<>();
  /** A step may replace a CRD, so a field need only be known at some time. */
  private final Set<Condition> withKnownFields = new HashSet<>();
  private boolean settingUp = true;
  private boolean judgingEventually;
  private boolean eventuallyHolds;
  private long holdsSinceNanos;

  /** A check that {@code steps} first turn on is off until then. */
  public Conditions(World world, List<Step> steps, Code code, FakeServices fakes) {
    this.world = world;
    this.code = code;
    this.fakes = fakes;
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

  private List<Condition> all(String section, List<Check> checks) {
    return IntStream.range(0, checks.size()).mapToObj(i -> of(checks.get(i), Condition.nameOf(section, checks, i)))
        .toList();
  }

  /** The check of an {@code expect} step, which its caller judges. */
  public Condition expect(Check check, String name) {
    Condition condition = of(check, name);
    expected.add(condition);
    judged.add(condition);
    return condition;
  }

  private Condition of(Check check, String name) {
    return switch (check) {
      case Check.OfKind ofKind -> new ObjectCondition(world, ofKind, name);
      case Check.Cel cel -> new CelCondition(world, cel, name);
      case Check.Java java ->
        new JavaCondition(java, name, code.application().classLoader(), () -> new RunView(world, code.models(), fakes));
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
      case ObjectCondition one -> one.readsStatusOf(type, object);
      case CelCondition rule -> rule.readsStatusOf(type);
      case JavaCondition _ -> true;
    });
  }

  /** Set-up is over: from the next write on, {@code always} applies. */
  public void begin() {
    settingUp = false;
    always.forEach(Condition::noteSubject);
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

  private void judgeAsItStands(Condition condition, String when) {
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
    for (Condition condition : always) {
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
  public boolean isBlind(Condition condition) {
    return !(condition instanceof ObjectCondition objects && objects.readsOnlyMetadata())
        && world.server().awaitsConversion(condition::problem);
  }

  /** Ends the run if the check cannot see, since it has then neither held nor been broken. */
  public void requireSight(Condition condition) {
    if (isBlind(condition)) {
      world.conclude(new Outcome.Unknown("the check \"" + condition.name() + "\" at " + condition.origin()
          + " reads a version that no conversion webhook has given", Transcript.lastFailedConversion(world)));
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
        .findFirst().ifPresent(count -> world.conclude(new Outcome.Refused(count.origin(),
            "this replica count is about \"" + count.kind() + "\", but the cluster has no such kind")));
  }

  public void requireKnownKind(Condition condition) {
    condition.unknownKind().ifPresent(kind -> world.conclude(new Outcome.Refused(condition.origin(),
        "this check is about \"" + kind + "\", but the cluster has no such kind")));
    requireKnownFields(condition);
  }

  private void requireKnownFields(Condition condition) {
    if (withKnownFields.add(condition)) {
      condition.unknownField().ifPresent(problem -> world.conclude(new Outcome.Refused(condition.origin(), problem)));
    }
  }

  /** At the end of a run: judges the {@code always} checks whose objects have stayed as set-up left them. */
  public void finishAlways() {
    for (Condition condition : always) {
      if (!judged.contains(condition) && condition.noteSubject() && !off.contains(condition.name())) {
        judgeAsItStands(condition, ", throughout");
      }
    }
  }

  /** At the end of a run in which none broke: notes which checks could have. */
  public void noteJudged() {
    for (Condition condition : Stream.of(always, eventually, expected).flatMap(List::stream).toList()) {
      String check = "the check \"" + condition.name() + "\" at " + condition.origin();
      Miss miss = condition.emptiness().map(empty -> empty.isFair()
          ? Miss.warning(check + " held only because " + empty.reason())
          : new Miss(Miss.Weight.CHECK_IS_EMPTY, check + " never had an object to judge: " + empty.reason(), ""))
          .orElse(Miss.NONE);
      world.note(check, miss);
      if (judged.contains(condition) && miss.weight() != Miss.Weight.CHECK_IS_EMPTY) {
        world.judged(condition.name());
      }
    }
  }

  /** Breaks the first {@code eventually} check that does not hold now. */
  public void judgeEventually() {
    for (Condition condition : eventually) {
      condition.noteSubject();
      judged.add(condition);
      condition.problem().ifPresent(problem -> broken(condition,
          problem + ", still, at " + Phrases.seconds(world.nanos()), Optional.empty()));
    }
  }

  /** Breaks a step's check; {@code when} goes after what it expects. */
  public void breaks(Condition condition, String when, String found) {
    broken(condition, condition.expected() + when, found, Optional.empty());
  }

  private void broken(Condition condition, String found, Optional<Event> write) {
    broken(condition, condition.expected(), found, write);
  }

  private void broken(Condition condition, String expected, String found, Optional<Event> write) {
    requireKnownFields(condition);
    if (condition.threw()) {
      world.conclude(new Outcome.Unknown(
          "the check \"" + condition.name() + "\" at " + condition.origin() + " could not be judged: " + found, ""));
    }
    Optional<Work> work =
        write.flatMap(event -> event instanceof Event.Served served ? Optional.of(served.work()) : Optional.empty());
    world.conclude(new Outcome.Broken(condition.name(), expected, found,
        condition.emptiness().map(Emptiness::reason).orElse(""), write.isEmpty(), condition.focus()
            .map(
                focus -> new Outcome.Focus(focus.type(), focus.selects(), work.flatMap(it -> it.readOf(focus.type())))),
        Optional.empty()));
  }
}
