package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Notes habits of a user's controller that break no check, but cost load or invite a bug. */
final class Advisor implements Checker {
  /** Longer than any default fault, or the first retries after an error. */
  private static final Duration IDLE = Duration.ofSeconds(10);
  private static final int NOT_FOUND = 404;
  private static final Set<String> READS = Set.of("GET", "HEAD");
  private static final Pattern REASON = Pattern.compile("[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?");

  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;
  private final Activity activity;
  private final Set<String> madeBefore = new HashSet<>();
  private final Set<Actor> retrying = new HashSet<>();
  /** After a longer fault a controller rightly lists and tries again, so only other runs can show a habit. */
  private boolean disrupted;

  Advisor(WorldView world, Notes notes, Inventory inventory, Activity activity) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
    this.activity = activity;
  }

  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Served served when served.target().filter(target -> !Kinds.isBackground(target)).isPresent()
          && world.actors().isUsers(served.work().actor()) ->
        request(served, served.target().orElseThrow());
      case Event.Faulted faulted -> disrupted |= faulted.fault().kind().mix() != FaultKind.Mix.DEFAULT;
      // A service has no watch, so asking again is the only way to learn of a change.
      case Event.Called call when call.http().isEmpty() || !READS.contains(call.method()) -> {
        String called = call.name();
        repeated(call.work(), called + call.args(), "calls " + called);
      }
      case Event.ReconcileEnded(Work work, String error) when !error.isEmpty() -> retrying.add(work.actor());
      case Event.ReconcileEnded end -> retrying.remove(end.work().actor());
      default -> {
        // Nothing else is a habit.
      }
    }
    return Judgement.HOLDS;
  }

  private void advise(Work work, String habit) {
    notes.advise(work.actor().controller() + " " + habit);
  }

  private void repeated(Work work, String request, String what) {
    if (!madeBefore.add(work.actor().number() + request) && !retrying.contains(work.actor()) && !disrupted
        && activity.quietBefore().compareTo(IDLE) >= 0) {
      advise(work, what + " when nothing has changed");
    }
  }

  private void request(Event.Served served, RequestTarget target) {
    Work work = served.work();
    String resource = target.resource();
    boolean reads = served.method().equals("GET");
    if (target.verb() != RequestTarget.Verb.WATCH && (served.refusal().isEmpty() || served.code() == NOT_FOUND)) {
      repeated(work, served.method() + served.uri(),
          reads ? "reads " + resource + " from the API server" : "writes " + resource);
    }
    for (Revision revision : served.revisions()) {
      if (revision.before() == null && Metadata.owners(revision.object()).isEmpty()
          && holdsNoFinalizer(work, revision)) {
        advise(work,
            "creates " + resource + " with no owner and holds no finalizer, so nothing is sure to clean them up");
      } else if (revision.before() != null && !Kinds.isPod(revision.type())) {
        conditions(work, revision.type().kind(), conditionsOf(revision.before()), conditionsOf(revision.object()));
      }
    }
  }

  /** Where no reconcile says which object the work is about, it may be about any but the one that it has just made. */
  private boolean holdsNoFinalizer(Work work, Revision creation) {
    if (work.subject().isPresent()) {
      return inventory.find(work.subject().get().uid()).filter(it -> Metadata.finalizers(it.object()).isEmpty())
          .isPresent();
    }
    String made = Metadata.uid(creation.object());
    return work.followsARead() && inventory.items().stream().map(Inventory.Item::object)
        .allMatch(object -> Metadata.finalizers(object).isEmpty() || Metadata.uid(object).equals(made));
  }

  private static List<JsonObject> conditionsOf(JsonObject object) {
    return object.object("status").array("conditions").objects();
  }

  private void conditions(Work work, String kind, List<JsonObject> before, List<JsonObject> after) {
    for (JsonObject condition : after) {
      if (before.contains(condition)) {
        continue;
      }
      flaw(condition, after).ifPresent(flaw -> advise(work, "gives " + kind + " a condition " + flaw));
      if (before.stream().anyMatch(old -> old.text("type").equals(condition.text("type"))
          && old.text("status").equals(condition.text("status"))
          && !old.text("lastTransitionTime").equals(condition.text("lastTransitionTime")))) {
        advise(work, "moves the lastTransitionTime of " + kind + "'s condition " + condition.text("type")
            + " without a transition");
      }
    }
  }

  private static Optional<String> flaw(JsonObject condition, List<JsonObject> all) {
    String type = condition.text("type");
    if (type.isEmpty() || all.stream().filter(other -> other.text("type").equals(type)).count() > 1) {
      return Optional.of("whose type is missing or repeated");
    }
    if (!List.of("True", "False", "Unknown").contains(condition.text("status"))) {
      return Optional.of(type + " whose status is not True, False or Unknown");
    }
    if (!REASON.matcher(condition.text("reason")).matches()) {
      return Optional.of(type + " whose reason is not one word, such as NotReady");
    }
    return EndState.TIME.matcher(condition.text("lastTransitionTime")).matches()
        ? Optional.empty()
        : Optional.of(type + " whose lastTransitionTime is not an RFC 3339 time");
  }
}
