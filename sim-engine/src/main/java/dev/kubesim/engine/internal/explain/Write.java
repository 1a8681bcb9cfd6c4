package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One revision, and the event that made it. */
final class Write {
  /** What a controller waits for, among all that the cluster's own controllers report. */
  private static final Pattern PROGRESS =
      Pattern.compile("spec\\.replicas|status\\.(phase|readyReplicas|succeeded|failed"
          + "|conditions\\[(Ready|Available|Complete|Failed)]\\.status)");

  enum Verb {
    CREATE, UPDATE, DELETE
  }

  private final Trace.Entry entry;
  private final Revision revision;
  private final ObjectId object;
  private @Nullable List<FieldChange> changes;

  Write(Trace.Entry entry, Revision revision) {
    this.entry = entry;
    this.revision = revision;
    this.object = ObjectId.of(revision);
  }

  Trace.Entry entry() {
    return entry;
  }

  Revision revision() {
    return revision;
  }

  ObjectId object() {
    return object;
  }

  long version() {
    return revision.number();
  }

  /** A delete that finalizers hold up counts as one, and the write that removes the last of them does too. */
  Verb verb() {
    if (revision.before() == null) {
      return Verb.CREATE;
    }
    return revision.after() == null
        || (Metadata.isBeingDeleted(revision.after()) && !Metadata.isBeingDeleted(revision.before()))
            ? Verb.DELETE
            : Verb.UPDATE;
  }

  /** For a create, every field. For a removal, none. */
  List<FieldChange> changes() {
    if (changes == null) {
      changes = revision.after() == null ? List.of() : FieldChange.between(revision.before(), revision.after());
    }
    return changes;
  }

  /** The process that sent it; empty for a step or a fault. */
  Optional<Actor> author() {
    return entry.event().within().map(Work::actor);
  }

  boolean isByControllerUnderTest() {
    return author().filter(Actor::underTest).isPresent();
  }

  boolean isByCluster() {
    return author().filter(actor -> !actor.underTest()).isPresent();
  }

  boolean isBy(String controller) {
    return author().filter(actor -> actor.underTest() && actor.controller().equals(controller)).isPresent();
  }

  /** Whether a controller that reads the object could well act on it. */
  boolean isNews() {
    return verb() != Verb.UPDATE || changes().stream().anyMatch(change -> !isByCluster() || isProgress(change));
  }

  static boolean isProgress(FieldChange change) {
    return PROGRESS.matcher(change.path()).matches();
  }

  /** Whether it made, removed or changed something that a check compared. */
  boolean affects(Compared compared) {
    return compared.isCountChangedBy(revision) || (compared.has(revision.type(), revision.after())
        && changes().stream().anyMatch(change -> compared.covers(change.path())));
  }

  /** A field that it puts back to what that was before an earlier write. */
  Optional<FieldChange> undone(Write earlier) {
    if (verb() != Verb.UPDATE || earlier.verb() != Verb.UPDATE || !object.equals(earlier.object)) {
      return Optional.empty();
    }
    return changes().stream().filter(change -> earlier.changes().stream().anyMatch(change::undoes))
        .min(Comparator.comparing(change -> change.path().startsWith("metadata.")));
  }

  boolean sharesAFieldWith(Write earlier) {
    Set<String> paths = paths();
    return earlier.paths().stream().anyMatch(paths::contains);
  }

  private Set<String> paths() {
    return changes().stream().filter(change -> !change.isDerived()).map(FieldChange::path)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The same for the writes that are one turn of a loop, or one batch. */
  String likeness() {
    return author().map(Actor::controller).orElse("") + " " + verb() + " " + object.kind()
        + (verb() == Verb.UPDATE ? " " + paths() : "");
  }
}
