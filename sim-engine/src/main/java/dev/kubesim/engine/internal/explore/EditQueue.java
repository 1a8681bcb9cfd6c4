package dev.kubesim.engine.internal.explore;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.compare.Excuses;
import dev.kubesim.engine.internal.compare.MergePatches;
import dev.kubesim.engine.scenario.PatchBody;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * The valid edits of one resource, the likeliest to show something first. An edit that adds a block or turns something
 * on leads to further ones, which begin where it ends. A CRD may have thousands, so they are worked out as they are
 * needed.
 */
final class EditQueue {
  private static final int MOST = 4000;
  private static final int DEEPEST = 4;
  private static final int MOST_AT_ONCE = 40;

  /** {@code made} counts the entries before it, so that the order is the same everywhere. */
  private record Entry(SpecEdit edit, int generation, int made) {}

  private final Start start;
  private final Resource resource;
  private final List<SpecEdit> valid = new ArrayList<>();
  private final Set<List<JsonObject>> seen = new HashSet<>();
  private final Queue<Entry> waiting = new PriorityQueue<>(
      Comparator.<Entry>comparingInt(it -> it.edit().rank()).thenComparingInt(Entry::generation)
          .thenComparingInt(it -> it.edit().kind() == Variation.Kind.ADD_FIELD ? 1 : 0).thenComparingInt(Entry::made));

  EditQueue(Start start, Resource resource) {
    this.start = start;
    this.resource = resource;
    ofOwnSteps().forEach(edit -> offer(edit, 0));
    start.edits(resource, resource.spec()).forEach(edit -> offer(edit, 0));
  }

  /** What the scenario's own steps change has values that are known to make sense. */
  private List<SpecEdit> ofOwnSteps() {
    List<SpecEdit> edits = new ArrayList<>();
    for (Step step : start.scenario().steps()) {
      if (step instanceof Step.Patch patch && patch.body() instanceof PatchBody.Merge(JsonObject merge)
          && patch.target() instanceof Target.Named named && named.name().equals(resource.name())
          && start.admission().typeOf(named.resource()).filter(resource.type()::equals).isPresent()
          && !merge.object("spec").isEmpty()) {
        edits.add(new SpecEdit(resource.spec(), MergePatches.apply(resource.spec(), merge.object("spec")),
            "spec." + merge.object("spec").nameAt(0), Variation.Kind.SET_FIELD, Candidate.Sense.DOUBTFUL, 0,
            Optional.empty()));
      }
    }
    return edits;
  }

  Resource resource() {
    return resource;
  }

  /** Counted from 0; empty past the last. */
  Optional<SpecEdit> get(int index) {
    while (valid.size() <= index && valid.size() < MOST && !waiting.isEmpty()) {
      Entry next = waiting.remove();
      if (start.accepts(resource, next.edit().from(), next.edit().to())) {
        valid.add(next.edit());
        follow(next);
      }
    }
    return index < valid.size() ? Optional.of(valid.get(index)) : Optional.empty();
  }

  /** The first few that begin with the resource's own spec, and that it should take in its stride. */
  List<SpecEdit> plain(int most) {
    List<SpecEdit> found = new ArrayList<>();
    for (int i = 0; found.size() < most && i < 4 * most + 20 && get(i).isPresent(); i++) {
      SpecEdit edit = valid.get(i);
      if (edit.from().equals(resource.spec()) && edit.sense() != Candidate.Sense.HARMFUL
          && !Excuses.HANDS_OFF.matcher(edit.field()).find()) {
        found.add(edit);
      }
    }
    return found;
  }

  /**
   * One edit that adds many optional fields at once, so that a single run tries them all. Empty if there are not two.
   */
  Optional<SpecEdit> fullest() {
    JsonObject spec = resource.spec();
    Set<String> fields = new HashSet<>();
    for (SpecEdit edit : start.edits(resource, resource.spec())) {
      if (edit.kind() == Variation.Kind.ADD_FIELD && edit.sense() == Candidate.Sense.MEANINGFUL && edit.rank() <= 1
          && fields.size() < MOST_AT_ONCE && !fields.contains(edit.field()) && !Excuses.isExcused(edit.field())) {
        JsonObject fuller = MergePatches.apply(spec, MergePatches.between(edit.from(), edit.to()));
        if (start.accepts(resource, resource.spec(), fuller) && fields.add(edit.field())) {
          spec = fuller;
        }
      }
    }
    return fields.size() < 2
        ? Optional.empty()
        : Optional.of(new SpecEdit(resource.spec(), spec, "spec", Variation.Kind.ADD_FIELD, Candidate.Sense.DOUBTFUL, 0,
            Optional.empty()));
  }

  private void offer(SpecEdit edit, int generation) {
    if (!edit.to().equals(resource.spec()) && seen.add(List.of(edit.from(), edit.to()))) {
      waiting.add(new Entry(edit, generation, seen.size()));
    }
  }

  private void follow(Entry entry) {
    SpecEdit edit = entry.edit();
    boolean turnsOn =
        edit.field().matches("(?i).*(enabled?|create|type|mode)") && edit.kind() != Variation.Kind.REMOVE_FIELD;
    if (entry.generation() >= DEEPEST || edit.sense() == Candidate.Sense.HARMFUL || edit.input().isPresent()
        || !(turnsOn || edit.kind() == Variation.Kind.ADD_FIELD)) {
      return;
    }
    String within = turnsOn ? edit.field().substring(0, edit.field().lastIndexOf('.')) : edit.field();
    for (SpecEdit next : start.edits(resource, edit.to())) {
      boolean inside = next.field().replace('[', '.').concat(".").startsWith(within.replace('[', '.') + ".");
      // A field that has only been added has had its other values already.
      if (inside && next.input().isEmpty() && !(next.kind() == Variation.Kind.ADD_FIELD && next.rank() > 1)) {
        offer(next.ranked(edit.rank() + next.rank() + 1, edit.sense()), entry.generation() + 1);
      }
    }
  }
}
