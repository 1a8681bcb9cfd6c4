package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.WorldView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Knows when the cluster last changed, apart from heartbeats, and how large the scenario is. */
public final class Activity implements Consumer<Trace.Entry> {
  /** How long nothing may change, apart from Leases, Events and heartbeats, for the cluster to have settled. */
  public static final Duration QUIET = Duration.ofSeconds(60);

  /** A timer's write may set off a few more and still be a heartbeat. */
  private static final int LONGEST_ECHO = 20;
  /** Going through many objects one by one looks like a chain, so each limit grows with the scenario. */
  private static final int LINKS_PER_OBJECT = 10;

  private final WorldView world;
  private final List<Replica> replicas;
  private final Leadership leadership;
  /** For each sort of write, how far down a timer's chain it has come. */
  private final Map<String, Integer> deepestEchoes = new HashMap<>();
  /** How many objects each of the scenario's own stands for: itself, and the most replicas that it has asked for. */
  private final Map<String, Long> sizes = new HashMap<>();
  private final List<Work> reconciling = new ArrayList<>();
  private long changedNanos;
  private long lastStepNanos;
  private long lastWriteNanos;
  private long allowance;
  private long quietBeforeNanos;

  Activity(WorldView world, List<Replica> replicas, Leadership leadership) {
    this.world = world;

    this.replicas = replicas;
    this.leadership = leadership;
  }

  @Override
  public void accept(Trace.Entry entry) {
    quietBeforeNanos = entry.nanos() - quietAtNanos(Duration.ZERO);
    switch (entry.event()) {
      case Event.Stepped step -> {
        step.revisions().forEach(this::allowFor);
        lastStepNanos = entry.nanos();
        changedAt(entry.nanos());
      }
      case Event.Faulted _ -> changedAt(entry.nanos());
      case Event.Reviewed review when !review.revisions().isEmpty() -> changedAt(entry.nanos());
      case Event.ReconcileStarted(Work work) -> reconciling.add(work);
      case Event.ReconcileEnded end -> reconciling.remove(end.work());
      case Event.Ended end -> {
        reconciling.removeIf(work -> work.actor().equals(end.actor()));
        // Until a dead leader's Lease has run out, the quiet only means that nobody is in charge.
        if (isImpaired()) {
          changedAt(entry.nanos() + leadership.leaseDurationOf(end.actor()).orElse(Duration.ZERO).toNanos());
        }
      }
      case Event.Served served -> served.revisions().forEach(revision -> written(entry, served, revision));
      default -> {
        // Nothing else changes the cluster.
      }
    }
  }

  private void allowFor(Revision revision) {
    long replicas = ReplicaCounts.path(world, revision.type())
        .map(path -> ReplicaCounts.of(revision.object(), path).orElse(0)).orElse(0L);
    String uid = Metadata.uid(revision.object());
    long before = sizes.getOrDefault(uid, 0L);
    long size = Math.max(before, 1L + Math.clamp(replicas, 0, Integer.MAX_VALUE));
    sizes.put(uid, size);
    allowance += LINKS_PER_OBJECT * (size - before);
  }

  private void written(Trace.Entry entry, Event.Served served, Revision revision) {
    if (Kinds.isBackground(revision.type())) {
      return;
    }
    Work.Cause cause = world.history().causeOf(revision.number());

    if (!isHeartbeat(served, revision, cause)) {
      lastWriteNanos = entry.nanos();
      changedAt(entry.nanos());
    }
  }

  /**
   * Only repeats are a heartbeat. A timer's first write of a sort is news, such as a retry or a takeover, and so is one
   * further down its chain than any before, which is how a loop that a timer began keeps the cluster from settling.
   */
  private boolean isHeartbeat(Event.Served served, Revision revision, Work.Cause cause) {
    if (!cause.byTimer() || cause.depth() > LONGEST_ECHO + allowance) {
      return false;
    }
    String sort = served.work().actor().name() + served.method() + revision.type().plural();
    int deepest = deepestEchoes.getOrDefault(sort, 0);
    deepestEchoes.put(sort, Math.max(deepest, cause.depth()));
    return cause.depth() <= deepest;
  }

  private void changedAt(long nanos) {
    changedNanos = Math.max(changedNanos, nanos);
  }

  private boolean isImpaired() {
    return replicas.stream().anyMatch(Replica::isImpaired) || replicas.stream().anyMatch(r -> r.instance().isEmpty());
  }

  /** How many objects the steps have made or asked for. */
  public long objects() {
    return allowance / LINKS_PER_OBJECT;
  }

  /** From the last step until the last write that was no heartbeat. */
  long convergedAfterNanos() {
    return Math.max(0, lastWriteNanos - lastStepNanos);
  }

  /** For how long nothing but heartbeats had changed when the latest event came. */
  Duration quietBefore() {
    return Duration.ofNanos(quietBeforeNanos);
  }

  /** How many links a chain of writes may have on top of any limit, for the size of the scenario. */
  long allowance() {
    return allowance;
  }

  /** When the cluster will have been quiet for {@code period}, if nothing changes before then. */
  public long quietAtNanos(Duration period) {
    return Math.max(changedNanos, world.disturbances().untilNanos()) + period.toNanos();
  }

  /** A reconcile that has been going for most of the quiet. Later ones may be heartbeats, which can always overlap. */
  public Optional<Work> unfinished(Duration period) {
    return reconciling.stream().filter(work -> work.startNanos() <= changedNanos + period.toNanos() / 2).findFirst();
  }
}
