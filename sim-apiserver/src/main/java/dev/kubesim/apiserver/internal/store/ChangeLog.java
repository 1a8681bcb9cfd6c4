package dev.kubesim.apiserver.internal.store;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The latest revisions, from which a watch can resume. */
final class ChangeLog {
  private static final int MOST_REVISIONS = 10_000;
  private static final long MOST_WEIGHT = 16L << 20;
  /** A record of ownership weighs no more than this many times the fields that it names. */
  private static final int OWNERS_PER_FIELD = 8;

  private final Deque<Revision> revisions = new ArrayDeque<>();
  private final Consumer<Revision> onForgotten;
  private long weight;

  ChangeLog(Consumer<Revision> onForgotten) {
    this.onForgotten = onForgotten;
  }

  void add(Revision revision) {
    revisions.add(revision);
    weight += weightOf(revision);
    while (revisions.size() > MOST_REVISIONS || weight > MOST_WEIGHT) {
      Revision forgotten = revisions.remove();
      weight -= weightOf(forgotten);
      onForgotten.accept(forgotten);
    }
  }

  /** The changes to a resource after a version, oldest first. */
  List<Revision> since(ResourceType type, long past) {
    List<Revision> later = new ArrayList<>();
    for (Iterator<Revision> newest = revisions.descendingIterator(); newest.hasNext();) {
      Revision revision = newest.next();
      if (revision.number() <= past) {
        break;
      }
      if (revision.type().sameResource(type)) {
        later.add(revision);
      }
    }
    Collections.reverse(later);
    return later;
  }

  void clear() {
    revisions.clear();
    weight = 0;
  }

  /** A record of owners that is worked out late has only an estimate for its weight, which must decide nothing. */
  private static long weightOf(Revision revision) {
    long owners = revision.object().object("metadata").array("managedFields").weight();
    long fields = revision.object().weight() - owners;
    return owners <= InputLimits.LIGHT_OBJECT_BYTES + OWNERS_PER_FIELD * fields ? fields : fields + owners;
  }
}
