package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** No replica reconciles while another holds the Lease. */
final class SingleLeader implements Checker {

  private record Watch(Actor actor, String group, String plural) {}

  private final WorldView world;
  private final Notes notes;
  private final Leadership leadership;
  private final Set<Watch> watches = new HashSet<>();
  /** Each as "lease name/replica", for those that have asked for a Lease. */
  private final Set<String> contenders = new HashSet<>();

  SingleLeader(WorldView world, Notes notes, Leadership leadership) {
    this.world = world;
    this.notes = notes;
    this.leadership = leadership;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.SINGLE_LEADER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (!(entry.event() instanceof Event.Served served) || !served.work().actor().underTest()) {
      return Judgement.HOLDS;
    }
    served.target().ifPresent(target -> note(served.work().actor(), target));
    return Judgement.first(served.revisions(),
        revision -> !Kinds.isBackground(revision.type()) && isReconciling(served, revision)
            ? judge(served, revision)
            : Judgement.HOLDS);
  }

  private void note(Actor actor, RequestTarget target) {
    if (target.verb() == RequestTarget.Verb.WATCH) {
      watches.add(new Watch(actor, target.group(), target.plural()));
    } else if (Kinds.isLease(target)) {
      contenders.add(target.name() + "/" + actor.name());
    }
  }

  /**
   * A standby may well write at start-up, or publish a heartbeat. Those follow no cache and have no owner, and are
   * either named after the replica, or set off by no event and of a kind that it does not watch.
   */
  private boolean isReconciling(Event.Served served, Revision revision) {
    Work work = served.work();
    if (work.subject().isPresent() || work.followsARead() || !Metadata.owners(revision.object()).isEmpty()) {
      return true;
    }
    return !Metadata.name(revision.object()).contains(work.actor().name()) && (!work.cause().equals(Work.Cause.TIMER)
        || watches.contains(new Watch(work.actor(), revision.type().group(), revision.type().plural())));
  }

  private Judgement judge(Event.Served served, Revision revision) {
    Actor writer = served.work().actor();
    // A Lease that only one replica ever asks for is its own sign of life, and elects nobody.
    List<Leadership.Holding> elections = leadership.holdings().stream()
        .filter(holding -> leadership.hasHeld(holding.lease(), writer)
            || (holding.holder().controller().equals(writer.controller())
                && contenders.contains(holding.lease().name() + "/" + writer.name())))
        .toList();
    if (elections.isEmpty()) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.SINGLE_LEADER);
    // With a Lease for each shard, holding any one entitles a replica to work.
    if (elections.stream().anyMatch(holding -> holding.holder().name().equals(writer.name()))) {
      return Judgement.HOLDS;
    }
    Leadership.Holding holding = elections.getFirst();
    String found = writer.name() + " changed " + revision.type().kind() + " " + Metadata.name(revision.object()) + " "
        + Phrases.at(world.nanos(), revision.number()) + ", while " + holding.holder().name() + " held it";
    Witness witness = Witness.at(served, Compared.object(revision.type(), revision.object()),
        new Compared(Kinds.LEASE, lease -> ObjectKey.of(lease).equals(holding.lease()),
            List.of("spec.holderIdentity")));
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.SINGLE_LEADER, "only the holder of Lease " + holding.lease() + " to write", found, witness)
        .because(EventPhrases.site(served) + " runs without holding the Lease.",
            "start work only on gaining the Lease, and exit on losing it."));
  }
}
