package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The scenario's own {@code always} and {@code eventually} checks. */
public final class Conditions implements Consumer<Trace.Entry> {
  private final World world;
  private final List<Condition> always;
  private final List<Condition> eventually;
  private boolean settingUp = true;
  private boolean judgingEventually;
  private boolean eventuallyHolds;
  private long holdsSinceNanos;

  public Conditions(World world) {
    this.world = world;
    always = Condition.all(world.server(), "always", world.scenario().always());
    eventually = Condition.all(world.server(), "eventually", world.scenario().eventually());
  }

  /** Set-up is over: from the next write on, {@code always} applies. */
  public void begin() {
    settingUp = false;
    always.forEach(Condition::noteSubject);
  }

  /** Faults have healed: from now on, it counts how long {@code eventually} has held. */
  public void beginEventually() {
    judgingEventually = true;
    eventuallyHolds = false;
    updateEventually();
  }

  @Override
  public void accept(Trace.Entry entry) {
    List<Revision> revisions = entry.event().revisions();
    if (settingUp || revisions.isEmpty()) {
      return;
    }
    for (Condition condition : always) {
      if (condition.isAffectedBy(revisions) && condition.noteSubject()) {
        world.judged(condition.name());
        condition.problem().ifPresent(problem -> broken(condition,
            problem + " " + Phrases.at(entry.nanos(), revisions.getLast().number()), Optional.of(entry.event())));
      }
    }
    if (judgingEventually && eventually.stream().anyMatch(condition -> condition.isAffectedBy(revisions))) {
      updateEventually();
    }
  }

  private void updateEventually() {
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
    for (List<Condition> conditions : List.of(always, eventually)) {
      conditions.stream().filter(condition -> condition.type().isEmpty()).findFirst()
          .ifPresent(condition -> world.conclude(new Outcome.Refused(condition.origin(),
              "this check is about \"" + condition.kind() + "\", but the cluster has no such kind")));
    }
    world.scenario().replicaCounts().stream().filter(count -> world.server().findType(count.kind()).isEmpty())
        .findFirst().ifPresent(count -> world.conclude(new Outcome.Refused(count.origin(),
            "this replica count is about \"" + count.kind() + "\", but the cluster has no such kind")));
  }

  /** At the end of a run: judges the {@code always} checks whose objects have stayed as set-up left them. */
  public void finishAlways() {
    for (Condition condition : always) {
      if (world.judged().contains(condition.name())) {
        condition.fruitlessSelector().ifPresent(selector -> world.advice().add("the selector \"" + selector
            + "\" of the check at " + condition.origin() + " matched no object in a whole run"));
      } else if (condition.noteSubject() && !condition.isVacuous()) {
        world.judged(condition.name());
        condition.problem().ifPresent(problem -> broken(condition, problem + ", throughout", Optional.empty()));
      }
    }
  }

  /** Breaks the first {@code eventually} check that does not hold now. */
  public void judgeEventually() {
    for (Condition condition : eventually) {
      world.judged(condition.name());
      condition.problem().ifPresent(problem -> broken(condition,
          problem + ", still, at " + Phrases.seconds(world.nanos()), Optional.empty()));
    }
  }

  private void broken(Condition condition, String found, Optional<Event> write) {
    ResourceType type = condition.type().orElseThrow();
    Optional<Work.Read> read =
        write.flatMap(event -> event instanceof Event.Served served ? served.work().readOf(type) : Optional.empty());
    world.conclude(new Outcome.Broken(condition.name(), condition.expected(), found, "", write.isEmpty(),
        Optional.of(new Outcome.Focus(type, condition::selects, read)), Optional.empty()));
  }
}
