package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * No reconcile takes the live children past their owner's replica count while creates or deletes from that process's
 * earlier reconciles were missing from the cache that it read.
 */
final class ExpectationsCheck implements Checker {

  /** How long the rest of an offending reconcile is followed, if its end cannot be seen. */
  private static final Duration AFTERMATH = Duration.ofMillis(50);

  /** The children that one replica count is about. */
  private record Siblings(String ownerUid, ResourceType type, String naming) {}

  /** A child came alive or ceased to be. {@code by} is null unless a controller under test did it. */
  private record Change(long version, JsonObject child, boolean added, Event.@Nullable Served by) {}

  private static final class Owner {
    final ResourceType type;
    final ObjectKey key;
    final List<String> path;
    final NavigableMap<Long, Long> countByVersion = new TreeMap<>();
    boolean leaving;
    /** It has had Pods, or has handed its count on to a child, so the count is not about its other children. */
    boolean countsPods;

    Owner(ResourceType type, ObjectKey key, List<String> path) {
      this.type = type;
      this.key = key;
      this.path = path;
    }
  }

  private final WorldView world;
  private final Notes notes;
  private final Map<String, Owner> owners = new HashMap<>();
  private final Map<Siblings, Integer> liveCounts = new HashMap<>();
  private final Map<Siblings, List<Change>> changes = new HashMap<>();
  private final Map<Siblings, Integer> liveCountsByRole = new HashMap<>();
  private @Nullable Overshoot overshoot;

  ExpectationsCheck(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.EXPECTATIONS);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    Event.Served by = entry.event() instanceof Event.Served served && served.work().actor().underTest() ? served : null;
    if (overshoot != null && entry.event() instanceof Event.ReconcileEnded end && end.work() == overshoot.by.work()) {
      return new Judgement.Violated(overshoot.violation());
    }
    for (Revision revision : entry.event().revisions()) {
      if (Kinds.isBackground(revision.type())) {
        continue;
      }
      trackOwner(revision);
      Optional<Siblings> left = siblingsOf(revision.type(), revision.before());
      Optional<Siblings> joined = siblingsOf(revision.type(), revision.after());
      if (!left.equals(joined)) {
        // Adoption and release change the count too, but only creates and deletes are judged.
        boolean deletes = revision.after() == null || Metadata.isBeingDeleted(revision.after());
        left.ifPresent(
            siblings -> changed(siblings,
                new Change(revision.number(), revision.object(), false, deletes ? by : null)));
        joined.ifPresent(siblings -> changed(siblings,
            new Change(revision.number(), revision.object(), true, revision.before() == null ? by : null)));
      }
    }
    return overshoot == null
        ? Judgement.HOLDS
        : new Judgement.Growing(overshoot.violation(), overshoot.nanos + AFTERMATH.toNanos());
  }

  private void trackOwner(Revision revision) {
    JsonObject object = revision.object();
    // These two have invariants of their own, and may rightly have more children than their count.
    if (revision.before() == null && WorkloadKind.of(revision.type())
        .filter(workload -> workload == WorkloadKind.DEPLOYMENT || workload == WorkloadKind.STATEFUL_SET).isEmpty()) {
      ReplicaCounts.path(world, revision.type())
          .ifPresent(path -> owners.put(Metadata.uid(object), new Owner(revision.type(), ObjectKey.of(object), path)));
    }
    Owner owner = owners.get(Metadata.uid(object));
    if (owner != null) {
      owner.leaving = revision.after() == null || Metadata.isBeingDeleted(object);
      // With no count, the controller goes by a default of its own, which could be anything.
      owner.countByVersion.put(revision.number(), ReplicaCounts.of(object, owner.path).orElse(-1));
    }
  }

  private Optional<Siblings> siblingsOf(ResourceType type, @Nullable JsonObject child) {
    if (child == null || !Kinds.isLive(type, child)) {
      return Optional.empty();
    }
    // fabric8's addOwnerReference does not mark the owner as the controller.
    return Metadata.controller(child).or(() -> Metadata.owners(child).stream().findFirst()).map(OwnerReference::uid)
        .filter(owners::containsKey).map(uid -> new Siblings(uid, type, Kinds.isPod(type) ? "" : Roles.of(child)));
  }

  private void changed(Siblings siblings, Change change) {
    int live = liveCounts.merge(siblings, change.added() ? 1 : -1, Integer::sum);
    List<Change> earlier = changes.computeIfAbsent(siblings, _ -> new ArrayList<>());
    Owner owner = owners.get(siblings.ownerUid());
    Event.Served by = change.by();
    int liveInRole =
        liveCountsByRole.merge(new Siblings(siblings.ownerUid(), siblings.type(), Roles.of(change.child())),
            change.added() ? 1 : -1, Integer::sum);
    if (owner != null) {
      owner.countsPods |= Kinds.isPod(siblings.type()) || carriesTheCount(owner, siblings.type(), change.child());
    }
    if (overshoot != null) {
      overshoot.follow(siblings, live);
    } else if (by != null && owner != null && !owner.leaving
        && (Kinds.isPod(siblings.type()) || !(owner.countsPods || Roles.isOneOfAKind(change.child())))) {
      // The count may be of all Pods or of those in one role, so a write must pass it in both senses.
      by.work().readBehind(siblings.type())
          .ifPresent(read -> judge(siblings, owner, by, change, read, earlier, change.added() ? liveInRole : live));
    }
    earlier.add(change);
  }

  private boolean carriesTheCount(Owner owner, ResourceType type, JsonObject child) {
    return ReplicaCounts.path(world, type).map(path -> ReplicaCounts.of(child, path))
        .filter(count -> count.isPresent() && owner.countByVersion.containsValue(count.getAsLong())).isPresent();
  }

  private void judge(Siblings siblings, Owner owner, Event.Served by, Change change, Work.Read read,
      List<Change> earlier,
      int live) {
    if (owner.countByVersion.lastEntry().getValue() >= 0) {
      notes.judged(BuiltinCheck.EXPECTATIONS);
    }
    Work work = by.work();
    long oldestOwner = ownerVersion(work, siblings, owner);
    int missing = 0;
    for (Change unseen : earlier.reversed()) {
      if (unseen.version() <= read.resourceVersion()) {
        break;
      }
      if (unseen.added() == change.added()) {
        Event.Served other = unseen.by();
        if (other == null || !other.work().actor().equals(work.actor())) {
          return; // Somebody else moved the count the same way, which no expectation would have told it.
        }
        if (other.work() != work && other.sentNanos() <= read.nanos()) {
          missing++;
          oldestOwner = Math.min(oldestOwner, ownerVersion(other.work(), siblings, owner));
        }
      }
    }
    Long from = owner.countByVersion.floorKey(oldestOwner);
    LongSummaryStatistics counts = owner.countByVersion.tailMap(from == null ? 0 : from, true).values().stream()
        .mapToLong(Long::longValue).summaryStatistics();
    long bound = change.added() ? counts.getMax() : counts.getMin();
    // One step over the line: a controller that replaces children one by one, from below it, crosses nothing.
    if (missing > 0 && counts.getMin() >= 0 && (change.added() ? live > bound : live == bound - 1)
        && !deletesASurplusIndex(change, bound, earlier, owner)) {
      Overshoot found = new Overshoot(siblings, owner, by, change, bound, missing);
      found.furthest = live;
      overshoot = found;

    }
  }

  /** A controller with fixed names deletes such a child whatever its cache holds, even while it replaces another. */
  private static boolean deletesASurplusIndex(Change change, long bound, List<Change> earlier, Owner owner) {
    return !change.added() && Roles.isNumberedPast(change.child(), bound, earlier.stream().map(Change::child).toList(),
        Collections.max(owner.countByVersion.values()));
  }

  /** The oldest version of the owner that this work may be acting on. */
  private static long ownerVersion(Work work, Siblings siblings, Owner owner) {
    return work.subject().filter(subject -> subject.uid().equals(siblings.ownerUid()))
        .map(Work.Subject::resourceVersion)
        .or(() -> work.readOf(owner.type).map(Work.Read::resourceVersion)).orElse(0L);
  }

  /** A broken expectation, followed to the end of its reconcile. */
  private final class Overshoot {
    final Event.Served by;
    int furthest;
    private final Siblings siblings;
    private final Owner owner;
    private final Change first;

    private final long bound;
    private final int missing;

    private final long nanos = world.nanos();

    Overshoot(Siblings siblings, Owner owner, Event.Served by, Change first, long bound, int missing) {
      this.siblings = siblings;
      this.owner = owner;
      this.by = by;
      this.first = first;

      this.bound = bound;
      this.missing = missing;
    }

    void follow(Siblings changed, int live) {
      if (changed.equals(siblings)) {
        furthest = first.added() ? Math.max(furthest, live) : Math.min(furthest, live);
      }
    }

    Outcome.Broken violation() {
      String kinds = Phrases.plural(siblings.type().kind());
      String writes = first.added() ? "creates" : "deletes";
      String count = String.join(".", owner.path);
      String expected = "live " + kinds + " owned by " + owner.type.kind() + " " + owner.key
          + (first.added() ? " <= " : " >= ") + count + " (" + bound + ")";
      String found = furthest + "; first past the limit " + Phrases.at(nanos, first.version()) + ", with " + missing
          + " of its own " + writes + " missing from the cache";
      Witness witness = Witness.at(by,
          Compared.count(siblings.type(), child -> siblingsOf(siblings.type(), child).equals(Optional.of(siblings))),
          new Compared(owner.type, it -> Metadata.uid(it).equals(siblings.ownerUid()), List.of(count)));
      return Violation.of(BuiltinCheck.EXPECTATIONS, expected, found, witness).because(
          EventPhrases.site(by) + " acts on a cache that lacks its own " + writes + ".",
          "track " + writes + " until the cache shows them, or "
              + (first.added() ? "give " + kinds + " fixed names." : "always pick the same ones to delete."));
    }
  }
}
