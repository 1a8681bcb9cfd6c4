package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code status.observedGeneration} of a user's controller is never ahead, never falls, and catches up. */
final class ObservedGenerations implements Checker {
  private static final BuiltinCheck CHECK = BuiltinCheck.OBSERVED_GENERATION;

  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;
  private final ExpectedFailures expected;
  private final Map<String, Actor> writers = new LinkedHashMap<>();
  /** With no status subresource, writing it raises the generation, so it can never catch up. */
  private final Set<String> chasing = new HashSet<>();
  /** A write that was meant for an earlier object of the name may have landed on these. */
  private final Set<String> mistaken = new HashSet<>();
  private boolean longStalls;

  ObservedGenerations(WorldView world, Notes notes, Inventory inventory, ExpectedFailures expected) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
    this.expected = expected;
  }

  @Override
  public Scope scope() {
    return Scope.of(CHECK).needing(Sight.USERS_CONTROLLER);
  }

  private static long observed(@Nullable JsonObject object) {
    return object == null ? -1 : object.object("status").integer("observedGeneration", -1);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (entry.event() instanceof Event.Faulted faulted) {
      longStalls |= faulted.fault().kind().mix() == FaultKind.Mix.STANDARD;
    } else if (entry.event() instanceof Event.Served served && world.actors().isUsers(served.work().actor())) {
      return Judgement.first(served.revisions(), revision -> written(served, revision));
    }
    return Judgement.HOLDS;
  }

  private Judgement written(Event.Served served, Revision revision) {
    JsonObject before = revision.before();
    return before != null && observed(revision.after()) >= 0 && observed(revision.after()) != observed(before)
        ? judge(served, revision.type(), before, revision.object())
        : Judgement.HOLDS;
  }

  private Judgement judge(Event.Served served, ResourceType type, JsonObject before, JsonObject after) {
    notes.judged(CHECK);
    String uid = Metadata.uid(after);
    Actor earlier = writers.put(uid, served.work().actor());
    if (Metadata.generation(after) != Metadata.generation(before)) {
      chasing.add(uid);
    }
    if (inventory.hadAnother(type, after) && served.work().subject().filter(it -> it.uid().equals(uid)).isEmpty()) {
      mistaken.add(uid);
    }
    if (mistaken.contains(uid)) {
      return Judgement.HOLDS;
    }
    String subject = "status.observedGeneration of " + type.kind() + " " + ObjectKey.of(after);
    String found = observed(after) + " " + Phrases.at(world.nanos(), Metadata.resourceVersion(after));
    Witness witness = Witness.at(served, compared(type, after));
    if (observed(after) > Metadata.generation(after)) {
      return new Judgement.Violated(
          Violation.of(CHECK, subject + " to be at most its generation, " + Metadata.generation(after), found, witness)
              .because(EventPhrases.site(served) + " reports a generation that is ahead of the object's.",
                  "copy metadata.generation from the object that was reconciled."));
    }
    if (observed(after) >= observed(before) || earlier == null) {
      return Judgement.HOLDS;
    }
    if (longStalls && !earlier.equals(served.work().actor())) {
      // A new leader cannot know that its watch has stalled for longer than the Lease.
      notes.advise("after a handover, " + type.kind() + "'s observedGeneration went backwards; a status write"
          + " with a resourceVersion would be refused instead");
      return Judgement.HOLDS;
    }
    return new Judgement.Violated(
        Violation.of(CHECK, subject + " never to fall below " + observed(before), found, witness)
            .because(EventPhrases.site(served) + " writes an older status over a newer one.",
                "reconcile each object on one thread at a time, or write the status with its resourceVersion."));
  }

  @Override
  public Judgement whenSettled() {
    for (String uid : writers.keySet()) {
      Inventory.Item item = inventory.find(uid).orElse(null);
      if (item != null && item.isLive() && !chasing.contains(uid) && observed(item.object()) >= 0
          && observed(item.object()) != Metadata.generation(item.object()) && !expected.lists(item)) {
        return new Judgement.UndecidedUntilLimit(leftBehind(item));
      }
    }
    return Judgement.HOLDS;
  }

  private Outcome.Broken leftBehind(Inventory.Item item) {
    Outcome.Broken violation = Violation.atTheEnd(CHECK,
        "status.observedGeneration of " + item + " to reach its generation, " + Metadata.generation(item.object()),
        Long.toString(observed(item.object())), compared(item.type(), item.object()));
    if (mistaken.contains(Metadata.uid(item.object()))) {
      return violation.because("a status that was meant for an earlier object of the same name landed on this one.",
          "write the status with a resourceVersion; the API server ignores a UID there.");
    }
    return violation;
  }

  private static Compared compared(ResourceType type, JsonObject object) {
    return Compared.object(type, object, "status.observedGeneration", "metadata.generation");
  }
}
