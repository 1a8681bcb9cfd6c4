package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Once settled, the last reconcile of each object has not failed. */
final class FailedReconciles implements Checker {
  private record Reconciler(String controller, String name) {
    static Reconciler of(Work work) {
      return new Reconciler(work.actor().controller(), work.reconciler());
    }
  }

  private record Key(Reconciler reconciler, String uid) {}

  /**
   * An object's latest reconciles, which all failed.
   *
   * @param reported whether the error handler of the last one wrote the object's status
   */
  private record Streak(Work work, Work.Subject subject, String error, int length, long sinceNanos, boolean reported) {
    @Override
    public String toString() {
      return subject.kind() + " " + subject.key();
    }
  }

  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;
  private final ScenarioChecks conditions;
  private final ExpectedFailures expected;
  private final Map<Key, Streak> failing = new LinkedHashMap<>();
  /** For each reconciler, its latest failure, unless it has since worked. */
  private final Map<Reconciler, Streak> lastFailures = new LinkedHashMap<>();
  private final Set<Reconciler> worked = new HashSet<>();
  /** Of the reconciles under way: whether all that one has written is its subject's finalizers. */
  private final Map<Work, Boolean> wroteOnlyFinalizers = new HashMap<>();
  private final Set<Work> reporting = new HashSet<>();

  FailedReconciles(WorldView world, Notes notes, Inventory inventory, ScenarioChecks conditions,
      ExpectedFailures expected) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
    this.conditions = conditions;
    this.expected = expected;
  }

  @Override
  public Scope scope() {
    return Recovery.SCOPE;
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Served served when served.work().subject().isPresent() && !served.method().equals("GET") ->
        wrote(served);
      case Event.ReconcileEnded(Work work, String error) -> ended(work, work.subject().orElseThrow(), error);
      // Its successor reconciles everything again.
      case Event.Ended end -> failing.values().removeIf(streak -> streak.work().actor().equals(end.actor()));
      case Event.Delivered(Actor actor, WatchEvent event) when event.type() == WatchEvent.Type.DELETED ->
        forget(actor, Metadata.uid(event.object()));
      default -> {
        // Nothing else bears on a reconcile's outcome.
      }
    }
    return Judgement.HOLDS;
  }

  private void wrote(Event.Served served) {
    Work work = served.work();
    if (work.hasFailed() && served.refusal().isEmpty()
        && served.target().filter(it -> !Kinds.isBackground(it)).isPresent()) {
      reporting.add(work);
    }
    boolean finalizers = served.revisions().stream().anyMatch(revision -> revision.before() != null
        && !Metadata.finalizers(revision.before()).equals(Metadata.finalizers(revision.object())));
    wroteOnlyFinalizers.merge(work, finalizers, Boolean::logicalAnd);
  }

  private void ended(Work work, Work.Subject subject, String error) {
    boolean onlyFinalizers = Boolean.TRUE.equals(wroteOnlyFinalizers.remove(work));
    boolean reported = reporting.remove(work);
    if (!world.actors().isUsers(work.actor())) {
      return;
    }
    Reconciler reconciler = Reconciler.of(work);
    Key key = new Key(reconciler, subject.uid());
    // Adding a finalizer and cleaning up say nothing of whether the controller can do its job.
    boolean live = find(subject).filter(Inventory.Item::isLive).isPresent();
    Streak before = failing.remove(key);
    if (error.isEmpty()) {
      if (live) {
        lastFailures.remove(reconciler);
      }
      if (live && !onlyFinalizers) {
        worked.add(reconciler);
      }
      return;
    }
    if (inventory.find(subject.uid()).filter(this::wasRevived).isPresent()) {
      notes
          .warn("the server-side apply with which the Java Operator SDK adds a finalizer brought back a deleted "
              + subject.kind() + " with no spec, whose reconciles then failed; make spec required in the CRD");
      return;
    }
    Streak streak = new Streak(work, subject, error, before == null ? 1 : before.length() + 1,
        before == null ? work.startNanos() : before.sinceNanos(), reported);
    if (!expected.excuse(subject.kind(), subject.key().name())) {
      failing.put(key, streak);
      if (live) {
        lastFailures.put(reconciler, streak);
      }
    }
  }

  /** Whether a controller's apply made it again, once it had been deleted, from nothing but a finalizer. */
  private boolean wasRevived(Inventory.Item item) {
    return item.creation() != null && item.creation().method().equals("PATCH") && !item.first().has("spec")
        && !Metadata.finalizers(item.first()).isEmpty() && inventory.hadAnother(item.type(), item.first());
  }

  /** The ledger lacks Leases, Events, and what the cluster began with, such as its nodes. */
  private Optional<Inventory.Item> find(Work.Subject subject) {
    return inventory.find(subject.uid()).or(() -> world.server().findType(subject.kind())
        .flatMap(type -> world.server().object(type, subject.key()).filter(it -> Metadata.uid(it).equals(subject.uid()))
            .map(object -> new Inventory.Item(type, object, object, null))));
  }

  /** The object has gone, or has left what the process watches. */
  private void forget(Actor actor, String uid) {
    failing.values().removeIf(streak -> {
      boolean gone = streak.work().actor().equals(actor) && streak.subject().uid().equals(uid);
      if (gone && world.nanos() - streak.sinceNanos() >= Activity.QUIET.toNanos() && !isExpected(streak)) {
        notes.note("deleted " + streak,
            Miss.warning(streak + " was still failing when it was deleted, with " + streak.error()));
      }
      return gone;
    });
  }

  /** A scenario that checks the status into which the controller has put the error expects that error. */
  private boolean isExpected(Streak streak) {
    return streak.reported() && inventory.findEvenIfGone(streak.subject().uid())
        .filter(item -> conditions.readsStatusOf(item.type(), item.object())).isPresent();
  }

  @Override
  public Judgement whenSettled() {
    for (Streak streak : failing.values()) {
      Inventory.Item item = find(streak.subject()).orElse(null);
      if (item != null && !isExpected(streak) && !isRejection(streak)) {
        return new Judgement.UndecidedUntilLimit(Violation.atTheEnd(BuiltinCheck.RECOVERS,
            "the last reconcile of " + item + " to succeed", found(streak),
            Compared.object(item.type(), item.object(), "spec"))
            .because("the last reconcile of " + item + " failed with " + streak.error(),
                "handle that error; if it passes with time, allow more retries. "
                    + ExpectedFailures.howToExpect(item.type().kind(), Metadata.name(item.object()))));
      }
    }
    return Judgement.HOLDS;
  }

  private static boolean isRejection(Streak streak) {
    return streak.reported() && streak.work().isRejection();
  }

  private static String found(Streak streak) {
    String last = Phrases.seconds(streak.work().startNanos());
    return streak.length() == 1
        ? "it failed at " + last + ", and was not tried again"
        : streak.length() + " failures in a row, from " + Phrases.seconds(streak.sinceNanos()) + " to " + last;
  }

  @Override
  public void afterRun(Outcome outcome) {
    for (Reconciler reconciler : worked) {
      notes.judged(BuiltinCheck.RECOVERS);
      notes.note(reconciler.toString(), Miss.NONE);
    }
    lastFailures.forEach((reconciler, streak) -> {
      if (!isExpected(streak)) {
        notes.note(reconciler.toString(), Recovery.neverWorked(reconciler.controller(),
            "every reconcile of " + Phrases.plural(streak.subject().kind()) + " failed",
            streak + ": " + streak.error() + "\n"
                + ExpectedFailures.howToExpect(streak.subject().kind(), streak.subject().key().name())));
      }
    });
    for (Streak streak : failing.values()) {
      if (isRejection(streak) && !isExpected(streak) && !world.scenario().ignored().contains(BuiltinCheck.RECOVERS)) {
        notes.warn(streak.work().actor().controller() + " rejected " + streak + ", and said so in its status: "
            + streak.error());
      }
    }
  }
}
