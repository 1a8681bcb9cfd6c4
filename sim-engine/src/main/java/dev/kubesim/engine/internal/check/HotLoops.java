package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The controllers come to rest: no chain of writes, each triggered by the one before, goes on for ever. */
final class HotLoops implements Checker {
  /** A chain this long that is still going when the run's time is up is a hot loop, only a slow one. */
  private static final int SLOW_LOOP = 100;

  private record ChainLink(long nanos, Event.Served write, Revision revision) {}

  private final WorldView world;
  private final Notes notes;
  private final Activity activity;
  private long excusedLinks;
  private @Nullable ChainLink lastOfLongChain;

  HotLoops(WorldView world, Notes notes, Activity activity) {
    this.world = world;
    this.notes = notes;
    this.activity = activity;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.SETTLES);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (entry.event() instanceof Event.Served served) {
      return Judgement.first(served.revisions(), revision -> written(new ChainLink(entry.nanos(), served, revision)));
    }
    return Judgement.HOLDS;
  }

  private Judgement written(ChainLink link) {
    if (Kinds.isBackground(link.revision().type())) {
      return Judgement.HOLDS;
    }
    int depth = depthOf(link);
    int chainLimit = world.scenario().limits().chain();
    // A controller that has yet to hear that an owner has gone makes its child again as often as it is collected.
    if (world.disturbances().isLagging()) {
      excusedLinks = Math.max(excusedLinks, depth);
    }
    if (depth < Math.min(SLOW_LOOP, chainLimit) + activity.allowance() || !link.write().work().actor().underTest()) {
      return Judgement.HOLDS;
    }
    lastOfLongChain = link;
    return depth >= chainLimit + activity.allowance() + excusedLinks ? hotLoop(link) : Judgement.HOLDS;
  }

  @Override
  public Judgement whenRestless() {
    ChainLink last = lastOfLongChain;
    return last != null && world.nanos() - last.nanos() < Activity.QUIET.toNanos() ? hotLoop(last) : Judgement.HOLDS;
  }

  @Override
  public Judgement atEnd() {
    notes.judged(BuiltinCheck.SETTLES);
    return Judgement.HOLDS;
  }

  private int depthOf(ChainLink link) {
    return world.history().causeOf(link.revision().number()).depth();
  }

  private Judgement hotLoop(ChainLink link) {
    Revision last = link.revision();
    String found = "a chain of " + depthOf(link) + " writes, each triggered by the one before; the last changed "
        + last.type().kind() + " " + Metadata.name(last.object()) + " " + Phrases.at(link.nanos(), last.number());
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.SETTLES, "the controllers to come to rest", found,
            Witness.loop(link.write(), changedBy(last))));
  }

  /** A loop that creates and deletes may use a new name each time. */
  private static Compared changedBy(Revision revision) {
    if (revision.before() == null || revision.after() == null) {
      return Compared.count(revision.type(), _ -> true);
    }
    Set<String> paths = FieldPaths.changed(revision.before(), revision.after());
    return paths.isEmpty()
        ? Compared.object(revision.type(), revision.object(), Compared.ANY_FIELD)
        : Compared.object(revision.type(), revision.object(), paths.toArray(String[]::new));
  }
}
