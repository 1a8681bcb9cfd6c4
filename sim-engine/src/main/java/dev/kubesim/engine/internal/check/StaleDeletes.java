package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.List;

/** No delete that was meant for one object hits a newer one of the same name, or a child of such a one. */
final class StaleDeletes implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final Inventory inventory;

  StaleDeletes(WorldView world, Notes notes, Inventory inventory) {
    this.world = world;
    this.notes = notes;
    this.inventory = inventory;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.STALE_DELETE).needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (entry.event() instanceof Event.Served served && served.method().equals("DELETE")
        && world.actors().isUsers(served.work().actor())) {
      return Judgement.first(served.revisions(), revision -> judge(served, revision));
    }
    return Judgement.HOLDS;
  }

  private Judgement judge(Event.Served delete, Revision revision) {
    Inventory.Item victim = inventory.findEvenIfGone(Metadata.uid(revision.object())).orElse(null);
    if (victim == null || !Kinds.isLive(revision.type(), revision.before())) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.STALE_DELETE);
    if (!meantAnother(delete, victim) && !meantAnothersChild(delete.work(), victim)) {
      return Judgement.HOLDS;
    }
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.STALE_DELETE, "a delete to hit only what the controller had seen",
            victim + ", which is newer than that, was deleted " + Phrases.at(world.nanos(), revision.number()),
            Witness.at(delete, Compared.object(victim.type(), victim.object(), "metadata.uid")))
        .because(
            EventPhrases.site(delete)
                + " deletes by name, from a cache that still holds an earlier object of that name.",
            "give the delete a precondition on the UID or resourceVersion that was read."));
  }

  private boolean meantAnother(Event.Served delete, Inventory.Item victim) {
    Work work = delete.work();
    ObjectKey key = ObjectKey.of(victim.object());
    if (!inventory.hadAnother(victim.type(), victim.object())) {
      return false;
    }
    boolean sawAnother = work.subject()
        .filter(it -> it.kind().equals(victim.type().kind()) && it.key().equals(key)).map(Work.Subject::uid)
        .or(() -> work.readOf(victim.type())
            .map(read -> world.history().asOf(victim.type(), read.resourceVersion()).get(key)).map(Metadata::uid))
        .filter(uid -> !uid.equals(Metadata.uid(victim.object()))).isPresent();
    return sawAnother && !mayHaveSeen(delete, victim);
  }

  private boolean meantAnothersChild(Work work, Inventory.Item victim) {
    return work.subject().filter(subject -> inventory.hasGone(subject.uid())).stream()
        .anyMatch(subject -> Metadata.owners(victim.object()).stream()
            .anyMatch(owner -> owner.kind().equals(subject.kind()) && owner.name().equals(subject.key().name())
                && inventory.find(owner.uid()).filter(it -> ObjectKey.of(it.object()).equals(subject.key()))
                    .isPresent()));
  }

  /** Whether, since the victim was created, the process has been sent it or has asked anything about its kind. */
  private boolean mayHaveSeen(Event.Served delete, Inventory.Item victim) {
    Actor actor = delete.work().actor();
    long created = Metadata.resourceVersion(victim.first());
    for (Trace.Entry entry : world.trace().entries().reversed()) {
      boolean told = switch (entry.event()) {
        case Event.Delivered(Actor to, WatchEvent event) -> to.equals(actor) && entry.nanos() <= delete.sentNanos()
            && Metadata.uid(event.object()).equals(Metadata.uid(victim.object()));
        case Event.Served served -> served.work().actor().equals(actor) && !served.method().equals("DELETE")
            && served.target().filter(it -> it.plural().equals(victim.type().plural())
                && List.of("", Metadata.name(victim.object())).contains(it.name())).isPresent();
        default -> false;
      };
      if (told || entry.event().revisions().stream().anyMatch(revision -> revision.number() == created)) {
        return told;
      }
    }
    return true;
  }
}
