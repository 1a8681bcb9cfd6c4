package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** No replica reconciles while another holds the Lease. */
public final class SingleLeader implements Consumer<Trace.Entry> {
  private static final String NAME = BuiltinCheck.SINGLE_LEADER.label();

  private record Watch(Actor actor, String group, String plural) {}

  private final World world;
  private final Leadership leadership;
  private final Set<Watch> watches = new HashSet<>();
  /** Each as "lease name/replica", for those that have asked for a Lease. */
  private final Set<String> contenders = new HashSet<>();

  public SingleLeader(World world, Leadership leadership) {
    this.world = world;
    this.leadership = leadership;
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (entry.event() instanceof Event.Served served && served.work().actor().underTest()) {
      served.target().ifPresent(target -> note(served.work().actor(), target));
      for (Revision revision : served.revisions()) {
        if (!Kinds.isBackground(revision.type()) && isReconciling(served, revision)) {
          judge(served, revision);
        }
      }
    }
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

  private void judge(Event.Served served, Revision revision) {
    Actor writer = served.work().actor();
    // A Lease that only one replica ever asks for is its own sign of life, and elects nobody.
    List<Leadership.Holding> elections = leadership.holdings().stream()
        .filter(holding -> leadership.hasHeld(holding.lease(), writer)
            || (holding.holder().controller().equals(writer.controller())
                && contenders.contains(holding.lease().name() + "/" + writer.name())))
        .toList();
    if (elections.isEmpty()) {
      return;
    }
    world.notes().judged(NAME);
    // With a Lease for each shard, holding any one entitles a replica to work.
    if (elections.stream().noneMatch(holding -> holding.holder().name().equals(writer.name()))) {
      Leadership.Holding holding = elections.getFirst();
      world.ending().conclude(new Outcome.Broken(NAME, "only the holder of Lease " + holding.lease() + " to write",
          writer.name() + " changed " + revision.type().kind() + " " + Metadata.name(revision.object()) + " "
              + Phrases.at(world.nanos(), revision.number()) + ", while " + holding.holder().name() + " held it",
          "", false,
          Optional.of(new Outcome.Focus(revision.type(), _ -> true, Optional.empty())),
          Optional.of(new Failure.Hint(EventPhrases.site(served) + " runs without holding the Lease.",
              "start work only on gaining the Lease, and exit on losing it."))));
    }
  }
}
