package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@code status.observedGeneration} of a user's controller is never ahead, never falls, and catches up. */
public final class ObservedGenerations implements Consumer<Trace.Entry>, SettledCheck {
  private static final BuiltinCheck CHECK = BuiltinCheck.OBSERVED_GENERATION;

  private final World world;
  private final Inventory inventory;
  private final Map<String, Actor> writers = new LinkedHashMap<>();
  /** With no status subresource, writing it raises the generation, so it can never catch up. */
  private final Set<String> chasing = new HashSet<>();
  /** A write that was meant for an earlier object of the name may have landed on these. */
  private final Set<String> mistaken = new HashSet<>();
  private boolean longStalls;

  public ObservedGenerations(World world, Inventory inventory) {
    this.world = world;
    this.inventory = inventory;
  }

  private static long observed(@Nullable JsonObject object) {
    return object == null ? -1 : object.object("status").integer("observedGeneration", -1);
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (entry.event() instanceof Event.Faulted faulted) {
      longStalls |= faulted.fault().kind().mix() == FaultKind.Mix.STANDARD;
    } else if (entry.event() instanceof Event.Served served) {
      for (Revision revision : served.revisions()) {
        if (revision.before() != null && observed(revision.after()) >= 0
            && observed(revision.after()) != observed(revision.before())
            && world.actors().isUsers(served.work().actor())) {
          judge(served, revision.type(), revision.before(), revision.object());
        }
      }
    }
  }

  private void judge(Event.Served served, ResourceType type, JsonObject before, JsonObject after) {
    world.notes().judged(CHECK);
    String uid = Metadata.uid(after);
    Actor earlier = writers.put(uid, served.work().actor());
    if (Metadata.generation(after) != Metadata.generation(before)) {
      chasing.add(uid);
    }
    if (inventory.hadAnother(type, after) && served.work().subject().filter(it -> it.uid().equals(uid)).isEmpty()) {
      mistaken.add(uid);
    }
    if (mistaken.contains(uid)) {
      return;
    }
    String subject = "status.observedGeneration of " + type.kind() + " " + ObjectKey.of(after);
    String found = observed(after) + " " + Phrases.at(world.nanos(), Metadata.resourceVersion(after));
    if (observed(after) > Metadata.generation(after)) {
      world.breaks(Violation
          .about(CHECK, type, after, subject + " to be at most its generation, " + Metadata.generation(after), found)
          .at(served, "reports a generation that is ahead of the object's.",
              "copy metadata.generation from the object that was reconciled."));
    } else if (observed(after) < observed(before) && earlier != null) {
      if (longStalls && !earlier.equals(served.work().actor())) {
        // A new leader cannot know that its watch has stalled for longer than the Lease.
        world.notes().advise("after a handover, " + type.kind() + "'s observedGeneration went backwards; a status write"
            + " with a resourceVersion would be refused instead");
      } else {
        world.breaks(Violation.about(CHECK, type, after, subject + " never to fall below " + observed(before), found)
            .at(served, "writes an older status over a newer one.",
                "reconcile each object on one thread at a time, or write the status with its resourceVersion."));
      }
    }
  }

  @Override
  public Optional<Outcome.Broken> problem() {
    return writers.keySet().stream().filter(uid -> !chasing.contains(uid)).flatMap(uid -> inventory.find(uid).stream())
        .filter(item -> item.isLive() && observed(item.object()) >= 0
            && observed(item.object()) != Metadata.generation(item.object()) && !ExpectedFailures.lists(world, item))
        .findFirst()
        .map(item -> Violation.about(CHECK, item.type(), item.object(),
            "status.observedGeneration of " + item + " to reach its generation, " + Metadata.generation(item.object()),
            Long.toString(observed(item.object())))
            .atTheEnd(hint(item).likelyCause(), hint(item).usualFix()));
  }

  private Failure.Hint hint(Inventory.Item item) {
    return mistaken.contains(Metadata.uid(item.object()))
        ? new Failure.Hint("a status that was meant for an earlier object of the same name landed on this one.",
            "write the status with a resourceVersion; the API server ignores a UID there.")
        : new Failure.Hint("the last edit was never reconciled, or its status write failed and was not tried again.",
            "retry a failed status write, and check the event filters and the release of the SDK.");
  }
}
